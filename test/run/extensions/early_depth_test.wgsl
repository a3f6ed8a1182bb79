enable wgpu_early_depth_test;
//@ skip webgpu WebGPU cannot force the depth test to run first

@group(0) @binding(0) var<storage, read_write> ran: array<u32, 2>;

@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0.5, 1);
}

// The first pixel fails the test, so the stage does not run there.
//@ draw cover forced
//@ depth compare=less
//@ arg ran = 0, 0
//@ arg frame:0 = texture:2x1:r32float
//@ arg frame:depth = texture:2x1:depth32float:0.25, 0.75
//@ expect ran = 0, 1
//@ expect frame:depth = 0.25, 0.5
@fragment @early_depth_test(force)
fn forced(@builtin(position) at: vec4f) -> @location(0) f32 {
  ran[u32(at.x)] = 1;
  return 1;
}

//@ draw cover promised
//@ depth compare=less
//@ arg frame:depth = texture:2x1:depth32float:0.25, 0.75
//@ expect frame:depth = 0.25, 0.625
@fragment @early_depth_test(greater_equal)
fn promised(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 { return at.z + 0.125; }
