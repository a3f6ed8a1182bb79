// Workgroup memory starts as zeros, and an index cannot leave its array.
//@ skip webgpu WebGPU may handle an access out of range in other ways
//@ run
//@ arg data = 3, 77, 5, 5
//@ expect data = 3, 77, 0, 0

struct Data { indices: array<u32, 1>, neighbor: u32, results: array<f32, 2> }

@group(0) @binding(0) var<storage, read_write> data: Data;
var<workgroup> cell: f32;
var<workgroup> matrix: mat2x2f;

@compute @workgroup_size(1)
fn main() {
  // WGSL lets the write land anywhere in the variable. We promise the array's last element.
  data.indices[data.indices[0] - 2] = 3;
  data.results[0] = cell;
  data.results[1] = matrix[1].y;
}
