//@ options --workarounds +all
//@ requires subgroups fp16
//@ run
//@ arg in = 1, 2, 3, 4
//@ arg out = zeros:4
//@ expect out = (3, -3, 1.5, 2)*4

enable f16, subgroups;

@group(0) @binding(0) var<storage> in: array<f32>;
@group(0) @binding(1) var<storage, read_write> out: array<vec4f>;

@compute @workgroup_size(4)
fn main(@builtin(subgroup_invocation_id) i: u32) {
  let x = f16(in[i]);
  out[i] = vec4f(vec4(subgroupBroadcast(vec3(x, -x, x / 2), 2), subgroupBroadcast(x, 1)));
}
