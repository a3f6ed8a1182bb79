//@ options --sanitize

// The read may also come before any write, and be reported for that.
//@ run missing_barrier global=16 local=16
//@ arg out = 0*16
//@ arg tile = local:64
kernel void missing_barrier(global int* out, local int* tile) {
  int i = get_local_id(0);
  tile[i] = i;            //@ fault this write
  out[i] = tile[15 - i];  //@ fault this read
}

//@ run lost_update global=4 local=1
//@ arg total = 0
kernel void lost_update(global short* total) {
  *total += 1;  //@ fault data race: no barrier orders this
}

//@ run late_reset global=2 local=2
//@ arg count = 0
kernel void late_reset(global int* count) {
  if (get_local_id(0) == 0) *count = 0;  //@ fault this write
  atomic_inc(count);                     //@ fault this atomic operation
}

//@ run unwritten_local global=8 local=8
//@ arg out = 0*8
kernel void unwritten_local(global int* out) {
  local int tile[16];
  int i = get_local_id(0);
  tile[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = tile[i + 1];  //@ fault never written, at byte 32 of 'tile'
}

//@ run unwritten_variable
//@ arg out = 0
kernel void unwritten_variable(global int* out) {
  int best;
  if (*out > 0) best = 1;
  *out = best;  //@ fault never written, at byte 0 of 'best'
}

//@ run unwritten_element
//@ arg out = 2
void fill(int* values, int count) {
  for (int i = 0; i < count; i++) values[i] = i;
}
kernel void unwritten_element(global int* out) {
  int values[4];
  fill(values, *out);
  *out = values[1] + values[2];  //@ fault never written, at byte 8 of 'values'
}
