//@ options --workarounds +all

//@ run lanes
//@ arg u = -1.5, 0.25, 2, 1.0009765625,  1, 2, 3, 4
//@ arg out = zeros:8
//@ expect out = 1.5, -0.25, -2, -1.0009765625,  1.5, 0.25, 2, 1.0009765625,
//@     -1.5, 0.25, 1, 1,  0, 0.25, 2, 1.0009765625,  -1, 0.25, 1, 1,
//@     -1.5, 0.25, 2, 1.0009765625,  2, 1.0009765625, 0, 0,  -0.75, -2, 6, 4

//@ run bytes
//@ arg u = -1.5, 0.25, 2, -0.75,  0*4
//@ arg out = zeros:3
//@ expect out = 0xa17f2081, 0x00ff4000, 0, 0,  -1, 0.2519685, 1, -0.7480315,  0, 0.2509804, 1, 0 within abs=1e-6

struct Inputs {
  v: vec4f,
  m: mat2x2f,
}
@group(0) @binding(0) var<uniform> u: Inputs;
@group(0) @binding(1) var<storage, read_write> out: array<vec4f>;

fn apply(m: mat2x2f, v: vec2f) -> vec2f { return m * v; }
fn apply_both(inputs: Inputs, more: array<mat2x2f, 1>) -> vec4f {
  return vec4(apply(inputs.m, inputs.v.xy), more[0][1].x * 2, more[0][1].y);
}

@compute @workgroup_size(1)
fn lanes(@builtin(local_invocation_index) zero: u32) {
  out[0] = -u.v;
  out[1] = abs(u.v);
  out[2] = min(u.v, vec4f(1));
  out[3] = max(u.v, vec4f(0));
  out[4] = clamp(u.v, vec4f(-1), vec4f(1));
  out[5] = quantizeToF16(u.v);
  out[6] = vec4(u.v.z, u.v[zero + 3], 0, 0);
  out[7] = apply_both(u, array(u.m));
}

@compute @workgroup_size(1)
fn bytes() {
  out[0] = bitcast<vec4f>(vec4(pack4x8snorm(u.v), pack4x8unorm(u.v), 0, 0));
  out[1] = unpack4x8snorm(pack4x8snorm(u.v));
  out[2] = unpack4x8unorm(pack4x8unorm(u.v));
}
