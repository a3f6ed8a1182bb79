// Sums an array: each workgroup folds its part in half until one value is left. The second launch
// sums those, to 1 + 2 + ... + 200 = 20100.
//
//@ golden msl opencl
//@ run global=256 local=64
//@ arg values = 1..200
//@ arg count = 200
//@ arg partial = local:256
//@ arg sums = zeros:4
//@ expect sums = 2080, 6176, 10272, 1572
//
//@ run global=4 local=4
//@ arg values = 2080, 6176, 10272, 1572
//@ arg count = 4
//@ arg partial = local:16
//@ arg sums = zeros:1
//@ expect sums = 20100

kernel void reduce(global const int* values, uint count, local int* partial, global int* sums) {
  uint id = get_global_id(0);
  uint lane = get_local_id(0);
  partial[lane] = id < count ? values[id] : 0;
  for (uint width = get_local_size(0) / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < width) {
      partial[lane] += partial[lane + width];
    }
  }
  if (lane == 0) {
    sums[get_group_id(0)] = partial[0];
  }
}
