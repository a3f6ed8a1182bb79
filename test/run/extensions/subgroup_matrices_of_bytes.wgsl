// This has Dawn's name for the extension, and its older form of a load.
enable chromium_experimental_subgroup_matrix;
//@ requires subgroup_matrix
//@ skip metal-cpu Metal has no matrices of integers
//@ skip metal Metal has no matrices of integers

@group(0) @binding(0) var<storage> bytes: array<u32>;
@group(0) @binding(1) var<storage, read_write> sums: array<i32>;

// A word holds four components, so every row is 1, 2, 3, 255 twice over. As an i8, 255 is -1.
// A scalar is clamped to the range of the components.
//@ run
//@ arg bytes = 0*2, 0xff030201*16
//@ arg sums = zeros:144
//@ expect sums = 1566*64, -1280*64, 0x7f7f7f7f*16
@compute @workgroup_size(32)
fn main(@builtin(num_workgroups) one: vec3u) {
  let unsigned_left = subgroupMatrixLoad<subgroup_matrix_left<u8, 8, 8>>(&bytes, 8, false, 8);
  let unsigned_sums = subgroupMatrixMultiply<u32>(unsigned_left, subgroup_matrix_right<u8, 8, 8>(3));
  subgroupMatrixStore<row_major>(&sums, 0, unsigned_sums, 8);

  let left = subgroupMatrixLoad<subgroup_matrix_left<i8, 8, 8>, row_major>(&bytes, 2, 2);
  let right = subgroup_matrix_right<i8, 8, 8>(-1000 * i32(one.x));
  subgroupMatrixStore<row_major>(&sums, 64, subgroupMatrixMultiply<i32>(left, right), 8);
  subgroupMatrixStore<row_major>(&sums, 128, subgroupMatrixScalarAdd(subgroup_matrix_left<i8, 8, 8>(), 300), 2);
}
