// Every overload of textureSampleLevel and textureSampleGrad for textures of colors.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg line = texture:4:r32float:41..44
//@ arg flat = texture:2x2:r32float:levels=2:1..4, 5
//@ arg layers = texture:2x2x2:r32float:levels=2:11..14, 21..24, 15, 25
//@ arg volume = texture:2x2x2:r32float:levels=2:31..38, 39
//@ arg cube = texture:2x2x6:r32float:levels=2:1..24, 101..106
//@ arg cubes = texture:2x2x12:r32float:levels=2:1..48, 101..112
//@ arg nearest = sampler:nearest
//@ arg by_level = zeros:1
//@ arg by_gradients = zeros:1
//@ expect by_level = 43,  5, 2,  25, 23,  39, 36,  18, 105,  42, 111
//@ expect by_gradients = 5, 2,  25, 23,  39, 36,  18, 105,  42, 111

@group(0) @binding(0) var flat: texture_2d<f32>;
@group(0) @binding(1) var layers: texture_2d_array<f32>;
@group(0) @binding(2) var volume: texture_3d<f32>;
@group(0) @binding(3) var cube: texture_cube<f32>;
@group(0) @binding(4) var cubes: texture_cube_array<f32>;
@group(0) @binding(5) var line: texture_1d<f32>;
@group(0) @binding(6) var nearest: sampler;
@group(1) @binding(0) var<storage, read_write> by_level: array<f32, 11>;
@group(1) @binding(1) var<storage, read_write> by_gradients: array<f32, 10>;

const uv = vec2f(0.25);
const uvw = vec3f(0.25);
const ray = vec3f(0.5, 0.5, 1);  // To the second texel of the fifth face.

@compute @workgroup_size(1)
fn main() {
  by_level = array(
      textureSampleLevel(line, nearest, 0.6, 0).r,
      textureSampleLevel(flat, nearest, uv, 1).r,
      textureSampleLevel(flat, nearest, uv, 0, vec2(1, 0)).r,
      textureSampleLevel(layers, nearest, uv, 1u, 1).r,
      textureSampleLevel(layers, nearest, uv, 1i, 0, vec2(0, 1)).r,
      textureSampleLevel(volume, nearest, uvw, 1).r,
      textureSampleLevel(volume, nearest, uvw, 0, vec3(1, 0, 1)).r,
      textureSampleLevel(cube, nearest, ray, 0).r,
      textureSampleLevel(cube, nearest, ray, 1).r,
      textureSampleLevel(cubes, nearest, ray, 1u, 0).r,
      textureSampleLevel(cubes, nearest, ray, 1i, 1).r);

  // Either steep gradient alone picks the small level. It points away from the cube's nearest edge:
  // NVIDIA measures a gradient by taking that step, which comes out short on another face.
  let gentle = vec3f(0.01, 0, 0);
  let steep = vec3f(0, -4, 0);
  by_gradients = array(
      textureSampleGrad(flat, nearest, uv, gentle.xy, steep.xy).r,
      textureSampleGrad(flat, nearest, uv, gentle.xy, gentle.yx, vec2(1, 0)).r,
      textureSampleGrad(layers, nearest, uv, 1u, steep.xy, gentle.xy).r,
      textureSampleGrad(layers, nearest, uv, 1i, gentle.xy, gentle.yx, vec2(0, 1)).r,
      textureSampleGrad(volume, nearest, uvw, gentle, steep.zxy).r,
      textureSampleGrad(volume, nearest, uvw, gentle, gentle.yxz, vec3(1, 0, 1)).r,
      textureSampleGrad(cube, nearest, ray, gentle, gentle.yxz).r,
      textureSampleGrad(cube, nearest, ray, gentle, steep).r,
      textureSampleGrad(cubes, nearest, ray, 1u, gentle, gentle.yxz).r,
      textureSampleGrad(cubes, nearest, ray, 1i, steep, gentle).r);
}
