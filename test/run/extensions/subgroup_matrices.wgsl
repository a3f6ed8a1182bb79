// Halves of 8 by 8 are the one kind of factor that both Metal and lavapipe have.
enable subgroup_matrix, f16;
//@ requires subgroup_matrix

alias Left = subgroup_matrix_left<f16, 8, 8>;
alias Right = subgroup_matrix_right<f16, 8, 8>;
alias Sum = subgroup_matrix_result<f32, 8, 8>;

@group(0) @binding(0) var<storage> a: array<f16>;
@group(0) @binding(1) var<storage> b: array<f16, 128>;
@group(0) @binding(2) var<storage, read_write> out: array<f32>;
@group(0) @binding(3) var<storage, read_write> halves: array<f16>;
var<workgroup> tile: array<f16, 128>;

// `a` is 8 by 16, by rows. `b` is 16 by 8, by columns, and so is the product.
//@ run product
//@ arg a = (0..6)*18, 0, 1
//@ arg b = (-2..2)*25, -2..0
//@ arg out = zeros:64
//@ expect out = -6.5, 3.5, -0.5, -4.5, -8.5, -5.5, -16.5, -6.5,
//@   6.5, -9.5, -4.5, -6.5, -8.5, 3.5, 1.5, 6.5,
//@   -0.5, -7.5, 6.5, 6.5, 6.5, -7.5, -0.5, -0.5,
//@   7.5, 9.5, -2.5, -0.5, 1.5, -3.5, 12.5, 7.5,
//@   -4.5, 6.5, 3.5, 7.5, 11.5, 15.5, 5.5, -4.5,
//@   -6.5, 3.5, -0.5, -4.5, -8.5, -5.5, -16.5, -6.5,
//@   6.5, -9.5, -4.5, -6.5, -8.5, 3.5, 1.5, 6.5,
//@   -0.5, -7.5, 6.5, 6.5, 6.5, -7.5, -0.5, -0.5
@compute @workgroup_size(32)
fn product(@builtin(local_invocation_index) id: u32, @builtin(subgroup_id) subgroup: u32) {
  for (var i = id; i < 128; i += 32) { tile[i] = b[i]; }
  workgroupBarrier();
  var sum = Sum(0.5);
  for (var k = 0; k < 16; k += 8) {
    sum = subgroupMatrixMultiplyAccumulate(subgroupMatrixLoad<Left, row_major>(&a, k, 16),
                                           subgroupMatrixLoad<Right, col_major>(&tile, k, 16), sum);
  }
  if subgroup == 0 { subgroupMatrixStore<col_major>(&out, 0, sum, 8); }
}

struct Factors { left: array<Left, 2>, right: Right }

fn twice_plus_one(m: ptr<function, Left>, two: f16) -> Left {
  let doubled = subgroupMatrixScalarMultiply(subgroupMatrixScalarAdd(*m, 2), two);
  return subgroupMatrixScalarSubtract(doubled, 3);
}

// A product with a matrix of ones gives the sum of each row.
//@ run scalars
//@ arg a = 0..63
//@ arg halves = 9*256
//@ expect halves = 1..127:2, 0*128, 28*8, 92*8, 156*8, 220*8, 284*8, 348*8, 412*8, 476*8
@compute @workgroup_size(32)
fn scalars(@builtin(num_workgroups) one: vec3u) {
  var factors: Factors;
  factors.left[one.x] = subgroupMatrixLoad<Left, row_major>(&a, 0, 8);
  subgroupMatrixStore<row_major>(&halves, 0, twice_plus_one(&factors.left[one.x], f16(2 * one.x)), 8);
  subgroupMatrixStore<row_major>(&halves, 64, factors.right, 8);
  subgroupMatrixStore<row_major>(&halves, 128, array<Left, 2>()[one.x], 8);
  subgroupMatrixStore<row_major>(&halves, 192, subgroupMatrixMultiply<f16>(factors.left[1], Right(1)), 8);
}

@group(0) @binding(4) var<uniform> places: vec4u;

fn copy(source: ptr<storage, array<f32>, read_write>, offset: u32, stride: u32, to: u32) {
  let tile = subgroupMatrixLoad<Sum, row_major>(source, offset, stride);
  subgroupMatrixStore<row_major>(&copies, to, subgroupMatrixScalarAdd(tile, 100), 8);
}
@group(0) @binding(5) var<storage, read_write> copies: array<f32>;

// A matrix that does not fit is loaded as zeros, and is not stored. The third and fourth loads would
// seem to fit if their ends were computed in 32 bits.
//@ run bounds
//@ arg out = 0..64
//@ arg places = 1, 2, 0xfffffff8, 0x24924925
//@ arg copies = 7*319
//@ expect copies = 101..164, 100*192, 7*63
@compute @workgroup_size(32)
fn bounds() {
  copy(&out, places.x, 8, 0);
  copy(&out, places.y, 8, 64);
  copy(&out, places.z, 8, 128);
  copy(&out, 0, places.w, 192);
  copy(&out, 0, 8, 256);
}

@group(0) @binding(6) var<storage> quads: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> bytes: buffer;

// The offset and the stride count the array's elements, whatever those are. The view starts at the
// fifth float of its buffer.
//@ run elements
//@ arg quads = 0..67
//@ arg bytes = zeros:136
//@ arg out = zeros:64
//@ expect out = 4..67
@compute @workgroup_size(32)
fn elements(@builtin(local_invocation_index) id: u32) {
  let tile = subgroupMatrixLoad<Sum, row_major>(&quads, 1, 2);
  subgroupMatrixStore<row_major>(bufferView<array<vec2f>>(&bytes, 8), 1, tile, 4);
  storageBarrier();
  for (var i = id; i < 64; i += 32) { out[i] = bufferView<array<f32>>(&bytes, 16)[i]; }
}
