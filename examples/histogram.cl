// Counts samples from 0 to 255 into eight bins. A workgroup counts in its own memory first, so that
// it needs only one atomic addition to each bin of the result.
//
//@ golden msl opencl
//@ run global=512 local=64
//@ arg count = 476
//@ arg samples = 0..255, 3*100, (40, 200, 255)*40
//@ arg bins = zeros:8
//@ expect bins = 132, 72, 32, 32, 32, 32, 72, 72

#define BIN_COUNT 8
#define BIN_WIDTH (256 / BIN_COUNT)

kernel void histogram(global const uchar* samples, uint count, global uint* bins) {
  local uint counts[BIN_COUNT];
  uint id = get_global_id(0);
  uint lane = get_local_id(0);
  if (lane < BIN_COUNT) {
    counts[lane] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < count) {
    atomic_inc(&counts[samples[id] / BIN_WIDTH]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane < BIN_COUNT) {
    atomic_add(&bins[lane], counts[lane]);
  }
}
