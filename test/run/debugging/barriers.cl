// WGSL has no such test, because its compiler refuses a barrier that might be divergent.
//@ options --sanitize
//@ skip metal a GPU may hang at a divergent barrier

//@ run in_branch global=16 local=16
//@ arg out = 0*16
kernel void in_branch(global int* out) {
  int i = get_local_id(0);
  if (i < 4) {
    barrier(CLK_LOCAL_MEM_FENCE);  //@ fault divergent barrier
  }
  out[i] = i;
}

//@ run after_return global=16 local=16
//@ arg out = 0*16
//@ arg count = 13
kernel void after_return(global int* out, int count) {
  int i = get_global_id(0);
  if (i >= count) return;
  out[i] = i;
  barrier(CLK_GLOBAL_MEM_FENCE);  //@ fault divergent barrier
  out[i] += 1;
}

//@ run in_loop global=16 local=16
//@ arg out = 0*24
//@ arg count = 20
kernel void in_loop(global int* out, int count) {
  for (int i = get_local_id(0); i < count; i += 16) {
    out[i % 24] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);  //@ fault divergent barrier
  }
}
