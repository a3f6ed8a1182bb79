//@ golden msl opencl
//@ run workgroups=2
//@ arg a = 1..8
//@ arg b = 10..80:10
//@ arg sum = zeros:8
//@ expect sum = 11..88:11

@group(0) @binding(0) var<storage> a: array<f32>;
@group(0) @binding(1) var<storage> b: array<f32>;
@group(0) @binding(2) var<storage, read_write> sum: array<f32>;

@compute @workgroup_size(4)
fn add(@builtin(global_invocation_id) id: vec3u) {
  sum[id.x] = a[id.x] + b[id.x];
}
