// Multiplies row-major matrices. A workgroup computes one tile of the product, from tiles of the
// factors that it stages in local memory. The test's sizes are not multiples of the tile's.
//
//@ golden msl opencl
//@ run global=8,8
//@ arg rows = 5
//@ arg depth = 9
//@ arg columns = 6
//@ arg a = 1..45
//@ arg b = -20..33
//@ arg product = zeros:30
//@ expect product =  540,  585,  630,  675,  720,  765,
//@                   864,  990, 1116, 1242, 1368, 1494,
//@                  1188, 1395, 1602, 1809, 2016, 2223,
//@                  1512, 1800, 2088, 2376, 2664, 2952,
//@                  1836, 2205, 2574, 2943, 3312, 3681

#define TILE 4

__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void matrix_product(uint rows, uint depth, uint columns, global const float* a,
                           global const float* b, global float* product) {
  local float a_tile[TILE][TILE];
  local float b_tile[TILE][TILE];
  uint x = get_local_id(0);
  uint y = get_local_id(1);
  uint column = get_global_id(0);
  uint row = get_global_id(1);
  float sum = 0;
  for (uint start = 0; start < depth; start += TILE) {
    a_tile[y][x] = row < rows && start + x < depth ? a[row * depth + start + x] : 0;
    b_tile[y][x] = start + y < depth && column < columns ? b[(start + y) * columns + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 0; k < TILE; k++) {
      sum += a_tile[y][k] * b_tile[k][x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < rows && column < columns) {
    product[row * columns + column] = sum;
  }
}
