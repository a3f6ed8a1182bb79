// Sampling with an explicit level or gradients, in every dimension.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg flat = texture:2x2:r32float:levels=2:1, 2, 3, 4, 50
//@ arg layers = texture:1x1x3:r32float:10, 20, 30
//@ arg volume = texture:1x1x2:r32float:5, 7
//@ arg cube = texture:1x1x6:r32float:1..6
//@ arg cubes = texture:1x1x12:r32float:1..12
//@ arg video = texture:2x1:rgba16float:8*4, 9*4
//@ arg nearest = sampler:nearest
//@ arg repeating = sampler:linear,repeat
//@ arg one = 1
//@ arg out = 0*20
//@ expect out = 2, 2.5, 50, 4, 50, 1, 3, 4, 2, 1, 1, 20, 10, 30, 6, 4, 11, 9, 9, 2.5 within abs=0.01

@group(0) @binding(0) var flat: texture_2d<f32>;
@group(0) @binding(1) var layers: texture_2d_array<f32>;
@group(0) @binding(2) var volume: texture_3d<f32>;
@group(0) @binding(3) var cube: texture_cube<f32>;
@group(0) @binding(4) var cubes: texture_cube_array<f32>;
@group(0) @binding(5) var video: texture_external;
@group(1) @binding(0) var nearest: sampler;
@group(1) @binding(1) var repeating: sampler;
@group(2) @binding(0) var<uniform> one: i32;
@group(2) @binding(1) var<storage, read_write> out: array<f32>;

fn red(texture: texture_2d<f32>, filtering: sampler, uv: vec2f) -> f32 {
  return textureSampleLevel(texture, filtering, uv, 0).r;
}

@compute @workgroup_size(1)
fn main() {
  let corner = vec2f(0.25);
  out[0] = red(flat, nearest, vec2(0.75, 0.25));
  out[1] = red(flat, repeating, vec2(0.5));
  out[2] = textureSampleLevel(flat, nearest, corner, 1).r;
  out[3] = textureSampleLevel(flat, nearest, corner, 0, vec2(1, 1)).r;
  out[4] = textureSampleGrad(flat, nearest, corner, vec2(1, 0), vec2(0, 1)).r;
  out[5] = textureSampleGrad(flat, nearest, corner, vec2(0.1, 0), vec2(0, 0.1)).r;
  let quad = textureGather(0, flat, nearest, vec2(0.5));
  for (var i = 0; i < 4; i++) {
    out[6 + i] = quad[i];
  }
  out[10] = textureSampleBaseClampToEdge(flat, repeating, vec2(0)).r;
  out[11] = textureSampleLevel(layers, nearest, corner, one, 0).r;
  out[12] = textureSampleLevel(layers, nearest, corner, one * -5, 0).r;
  out[13] = textureSampleLevel(layers, nearest, corner, u32(one) * 9, 0).r;
  out[14] = textureSampleLevel(volume, repeating, vec3(0.5), 0).r;
  out[15] = textureSampleLevel(cube, nearest, vec3(0, -1, 0), 0).r;
  out[16] = textureSampleLevel(cubes, nearest, vec3(0, 0, 1), one, 0).r;
  out[17] = textureSampleBaseClampToEdge(video, repeating, vec2(1)).r;
  out[18] = textureLoad(video, vec2(1, 0)).r;
  out[19] = red(flat, repeating, vec2(0));
}
