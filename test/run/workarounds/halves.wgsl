//@ options --workarounds +all
//@ requires fp16 storage16

//@ run signs
//@ arg u = -1.5, 0.25, 2, -0.5
//@ arg out = zeros:12
//@ expect out = 1.5, -0.25, -2, 0.5,  1.5, 0.25, 2, 0.5,  0, 0.25, 1, 0

// Each invocation has an index of its own, which an array in push constants may not be given.
//@ run immediate_lanes
//@ arg pushed = 1, 2, 3, 4,  5, 6, 7, 8, 9, 10
//@ arg out = zeros:12
//@ expect out = 4, 3, 2, 1,  5, 8, 9, 10,  0*4

enable f16;

struct Pushed {
  v: vec4h,
  m: mat3x2h,
}
var<immediate> pushed: Pushed;
@group(0) @binding(0) var<uniform> u: vec4h;
@group(0) @binding(1) var<storage, read_write> out: array<f16>;

@compute @workgroup_size(4)
fn signs(@builtin(local_invocation_index) i: u32) {
  out[i] = (-u)[i];
  out[4 + i] = abs(u[i]);
  out[8 + i] = saturate(u)[i];
}

@compute @workgroup_size(4)
fn immediate_lanes(@builtin(local_invocation_index) i: u32) {
  out[i] = pushed.v[3 - i];
  out[4 + i] = pushed.m[min(i, 2)][i % 2];
}
