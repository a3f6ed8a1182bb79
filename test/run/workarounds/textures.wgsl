//@ options --workarounds +all
//@ skip opencl it has no textures of WGSL's

//@ run parameters
//@ arg first = texture:2x1:r32float:1, 2
//@ arg second = texture:2x1:r32float:3, 4
//@ arg clamping = sampler:clamp
//@ arg repeating = sampler:repeat
//@ arg out = zeros:3
//@ expect out = 24, 31, 2

// The faces are 8 texels wide, and a texel's value is its level.
//@ run cube_gradients
//@ arg cube = texture:8x8x6:r32float:levels=4:0*384, 1*96, 2*24, 3*6
//@ arg clamping = sampler:clamp
//@ arg out = zeros:7
//@ expect out = 0, 1, 2, 3, 2, 2, 0

// Only the top left texel passes.
//@ run comparisons
//@ arg depths = texture:2x2:0.75, 0.25, 0.25, 0.25
//@ arg less = sampler:linear,less
//@ arg out = zeros:5
//@ expect out = 1, 0.75, 0.25, 0.1875, 0 within abs=0.01

@group(0) @binding(0) var first: texture_2d<f32>;
@group(0) @binding(1) var second: texture_2d<f32>;
@group(0) @binding(2) var cube: texture_cube<f32>;
@group(0) @binding(3) var depths: texture_depth_2d;
@group(0) @binding(4) var clamping: sampler;
@group(0) @binding(5) var repeating: sampler;
@group(0) @binding(6) var less: sampler_comparison;
@group(0) @binding(7) var<storage, read_write> out: array<f32>;

fn past_edge(t: texture_2d<f32>, s: sampler) -> f32 {
  return textureSampleLevel(t, s, vec2(1.25, 0.5), 0).r;
}
fn digits(tens: texture_2d<f32>, s: sampler, ones: texture_2d<f32>) -> f32 {
  return 10 * past_edge(tens, s) + past_edge(ones, s);
}
fn load(t: texture_2d<f32>) -> f32 { return textureLoad(t, vec2(1, 0), 0).r; }

@compute @workgroup_size(1)
fn parameters() {
  out[0] = digits(first, clamping, second);
  out[1] = digits(second, repeating, first);
  out[2] = load(first);
}

fn level(direction: vec3f, dx: vec3f, dy: vec3f) -> f32 {
  return textureSampleGrad(cube, clamping, direction, dx, dy).r;
}

@compute @workgroup_size(1)
fn cube_gradients() {
  // Each of these steps crosses the edge that the direction is close to.
  let near_edge = vec3f(1, 0.95, 0);
  let tiny = vec3f(0, 0, 0.01);
  out[0] = level(near_edge, vec3(0, 0.25, 0), tiny);
  out[1] = level(near_edge, vec3(0, 0.5, 0), tiny);
  out[2] = level(near_edge, tiny, vec3(0, 1, 0));
  out[3] = level(near_edge, vec3(0, 4, 0), tiny);
  out[4] = level(vec3(-1.9, 0, -2), vec3(-2, 0, 0), tiny.xzy);
  // These two stay on the face, and the second is along the direction.
  out[5] = level(near_edge, vec3(0, -1, 0), tiny);
  out[6] = level(near_edge, near_edge, tiny);
}

@compute @workgroup_size(1)
fn comparisons() {
  out[0] = textureSampleCompareLevel(depths, less, vec2(0.25, 0.25), 0.5);
  out[1] = textureSampleCompareLevel(depths, less, vec2(0.375, 0.25), 0.5);
  out[2] = textureSampleCompareLevel(depths, less, vec2(0.25, 0.625), 0.5);
  out[3] = textureSampleCompareLevel(depths, less, vec2(0.375, 0.625), 0.5);
  out[4] = textureSampleCompareLevel(depths, less, vec2(0.25, 0.25), 0.5, vec2(1, 0));
}
