// Counts the bytes of a text. Each workgroup counts in local memory, and then adds to the totals.
//
//@ run global=8 local=4
//@ arg text = 1, 0, 1, 3, 3, 1, 255
//@ arg length = 7
//@ arg counts = local:1024
//@ arg totals = zeros:256
//@ expect totals[0] = 1
//@ expect totals[1] = 3
//@ expect totals[3] = 2
//@ expect totals[255] = 1

kernel void histogram(global const uchar* text, uint length, local uint* counts, global uint* totals) {
  for (size_t bin = get_local_id(0); bin < 256; bin += get_local_size(0)) counts[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  global const uchar* end = text + length;
  for (global const uchar* p = text + get_global_id(0); p < end; p += get_global_size(0)) {
    atomic_inc(&counts[*p]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (size_t bin = get_local_id(0); bin < 256; bin += get_local_size(0)) {
    atomic_add(&totals[bin], counts[bin]);
  }
}
