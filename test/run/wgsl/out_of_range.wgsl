// An index that is too large or negative reaches the last element, in memory and in values alike.
//@ skip webgpu WebGPU may handle an access out of range in other ways
//@ run
//@ arg index = 1000, -1
//@ arg data = 5, 1, 2, 3, 6
//@ arg out = 0*8
//@ expect out = 3, 7, 4, 8, 30, 13, 24, 99
//@ expect data = 5, 1, 2, 42, 6

struct Guarded {
  before: i32,
  values: array<i32, 3>,
  after: i32,
}

const primes = array(2, 3, 5, 7);

@group(0) @binding(0) var<uniform> index: vec2i;
@group(0) @binding(1) var<storage, read_write> data: Guarded;
@group(0) @binding(2) var<storage, read_write> out: array<i32>;
var<workgroup> tile: array<i32, 3>;

@compute @workgroup_size(1)
fn main() {
  let large = index.x;
  let negative = index.y;
  out[0] = data.values[large];
  out[1] = primes[negative];
  out[2] = vec4(1, 2, 3, 4)[large];
  let matrix = mat2x2f(5, 6, 7, f32(data.after + 2));
  out[3] = i32(matrix[large][negative]);
  tile[negative] = 30;
  out[4] = tile[2];
  var local = array(11, 12, 13);
  out[5] = local[large];
  let grid = array(array(21, 22), array(23, data.after * 4));
  out[6] = grid[negative][large];
  out[large] = 99;
  data.values[negative] = 42;
}
