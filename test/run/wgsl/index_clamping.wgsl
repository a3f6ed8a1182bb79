// An index out of range reaches the last element. Metal checks nothing itself.
//@ skip webgpu WebGPU may handle an access out of range in other ways
//@ run
//@ arg indices = 1000000, -1
//@ arg data = 1, 2, 3
//@ arg out = 0*4
//@ expect out = 3, 30, 6, 9

@group(0) @binding(0) var<storage> indices: vec2i;
@group(0) @binding(1) var<storage> data: array<f32>;
@group(0) @binding(2) var<storage, read_write> out: vec4f;

@compute @workgroup_size(1)
fn main() {
  var local = array(10f, 20, 30);
  var vector = vec3f(4, 5, 6);
  var matrix = mat2x2f(7, 8, 9, 10);
  out = vec4(data[indices.x], local[indices.y], vector[indices.x], matrix[indices.y].x);
}
