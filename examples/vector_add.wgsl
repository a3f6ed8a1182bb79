// Adds two vectors, an element to each invocation.
//
//@ golden msl opencl spvasm
//@ run workgroups=2
//@ arg a = 1..100
//@ arg b = 0.5..50:0.5
//@ arg sum = zeros:100
//@ expect sum = 1.5..150:1.5

@group(0) @binding(0) var<storage> a: array<f32>;
@group(0) @binding(1) var<storage> b: array<f32>;
@group(0) @binding(2) var<storage, read_write> sum: array<f32>;

@compute @workgroup_size(64)
fn vector_add(@builtin(global_invocation_id) id: vec3u) {
  if id.x < arrayLength(&sum) {
    sum[id.x] = a[id.x] + b[id.x];
  }
}
