// Everyday kernels index with size_t, and must not need 64-bit integers from the device.

//@ run add global=6 local=2
//@ arg a = 1..6
//@ arg b = 10..60:10
//@ arg sum = zeros:6
//@ arg n = 5
//@ expect sum = 11, 22, 33, 44, 55, 0
kernel void add(global const float* a, global const float* b, global float* sum, int n) {
  size_t i = get_global_id(0);
  if (i < n) sum[i] = a[i] + b[i];
}

// Row r of the product is (r + 1) times the column sums 28, 32, 36, 40.
//@ run multiply global=4,4 local=2,2
//@ arg a = 1*4, 2*4, 3*4, 4*4
//@ arg b = 1..16
//@ arg product = zeros:16
//@ arg n = 4
//@ expect product = 28..40:4, 56..80:8, 84..120:12, 112..160:16
kernel void multiply(global const float* a, global const float* b, global float* product, uint n) {
  local float a_tile[2][2], b_tile[2][2];
  size_t row = get_global_id(1), column = get_global_id(0);
  size_t y = get_local_id(1), x = get_local_id(0);
  float sum = 0;
  for (size_t start = 0; start < n; start += 2) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 2; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  product[row * n + column] = sum;
}

//@ run reduce global=128 local=64
//@ arg values = 1..128
//@ arg sums = zeros:2
//@ arg scratch = local:256
//@ expect sums = 2080, 6176
kernel void reduce(global const int* values, global int* sums, local int* scratch) {
  size_t lane = get_local_id(0);
  scratch[lane] = values[get_global_id(0)];
  for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < step) scratch[lane] += scratch[lane + step];
  }
  if (lane == 0) sums[get_group_id(0)] = scratch[0];
}

//@ run histogram global=8 local=4
//@ arg pixels = 0..99
//@ arg bins = zeros:4
//@ arg count = 100
//@ expect bins = 32, 32, 32, 4
kernel void histogram(global const uchar* pixels, global uint* bins, uint count) {
  for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) {
    atomic_inc(&bins[pixels[i] / 32]);
  }
}

// The first two pass 32 bits on the way. Against a size_t, -1 is the largest number.
//@ run wide_indices global=1 offset=70000
//@ arg out = zeros:10
//@ arg width = 100000
//@ arg minus_one = -1
//@ expect out = 1, 70000, 1, 0, 1, 4294897296, 7, 3, 1, 1
kernel void wide_indices(global uint* out, uint width, int minus_one) {
  size_t i = get_global_id(0), cell = i * width;
  out[0] = cell >> 32;
  out[1] = cell / width;
  out[2] = i < minus_one;
  out[3] = (ptrdiff_t)i < minus_one;
  out[4] = cell > UINT_MAX;
  out[5] = (ptrdiff_t)cell * minus_one / (ptrdiff_t)width;
  out[6] = (float)cell / 1e9f + 0.5f;
  out[7] = (cell + 3) % width;
  out[8] = (size_t)(width * 65536.0f) == (size_t)width << 16;
  out[9] = ((ptrdiff_t)cell * minus_one >> (width / 2500)) == -1;
}
