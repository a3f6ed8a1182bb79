// Every overload for depth textures that takes no derivatives. Depths are in steps of 1/65535.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg flat = texture:2x2:depth16unorm:levels=2:10..40:10, 900
//@ arg layers = texture:2x2x2:depth16unorm:levels=2:10..80:10, 910, 920
//@ arg cube = texture:2x2x6:depth16unorm:levels=2:10..240:10, 901..906
//@ arg cubes = texture:2x2x12:depth16unorm:levels=2:10..480:10, 901..912
//@ arg nearest = sampler:nearest
//@ arg less = sampler:less
//@ arg depths = zeros:1
//@ arg compared = zeros:1
//@ arg gathered = zeros:1
//@ arg gathered_and_compared = zeros:1
//@ expect depths = 20, 900, 70, 920,  900, 20, 920, 70, 180, 905, 420, 911
//@ expect compared = 0, 1,  0, 1,  1, 0,  1, 0
//@ expect gathered = 30, 40, 20, 10,  40, 40, 20, 20,  70, 80, 60, 50,  50, 60, 60, 50,
//@                   190, 200, 180, 170,  430, 440, 420, 410
//@ expect gathered_and_compared = 1, 1, 0, 0,  1, 1, 1, 1,  0, 1, 0, 0,  0, 1, 1, 0,
//@                                1, 1, 1, 0,  1, 1, 0, 0

@group(0) @binding(0) var flat: texture_depth_2d;
@group(0) @binding(1) var layers: texture_depth_2d_array;
@group(0) @binding(2) var cube: texture_depth_cube;
@group(0) @binding(3) var cubes: texture_depth_cube_array;
@group(0) @binding(4) var nearest: sampler;
@group(0) @binding(5) var less: sampler_comparison;
@group(1) @binding(0) var<storage, read_write> depths: array<f32, 12>;
@group(1) @binding(1) var<storage, read_write> compared: array<f32, 8>;
@group(1) @binding(2) var<storage, read_write> gathered: array<vec4f, 6>;
@group(1) @binding(3) var<storage, read_write> gathered_and_compared: array<vec4f, 6>;

const unit = 1.0 / 65535;
const uv = vec2f(0.25);
const middle = vec2f(0.5);
const ray = vec3f(0.5, 0.5, 1);  // To the second texel of the fifth face.
const ahead = vec3f(0, 0, 1);

@compute @workgroup_size(1)
fn main() {
  depths = array(
      textureLoad(flat, vec2i(1, 0), 0u),
      textureLoad(flat, vec2u(), 1i),
      textureLoad(layers, vec2u(0, 1), 1i, 0u),
      textureLoad(layers, vec2i(), 1u, 1i),
      textureSampleLevel(flat, nearest, uv, 1i),
      textureSampleLevel(flat, nearest, uv, 0u, vec2(1, 0)),
      textureSampleLevel(layers, nearest, uv, 1i, 1u),
      textureSampleLevel(layers, nearest, uv, 1u, 0i, vec2(0, 1)),
      textureSampleLevel(cube, nearest, ray, 0i),
      textureSampleLevel(cube, nearest, ray, 1u),
      textureSampleLevel(cubes, nearest, ray, 1u, 0u),
      textureSampleLevel(cubes, nearest, ray, 1i, 1i));
  compared = array(
      textureSampleCompareLevel(flat, less, uv, 25 * unit),
      textureSampleCompareLevel(flat, less, uv, 25 * unit, vec2(0, 1)),
      textureSampleCompareLevel(layers, less, uv, 1u, 55 * unit),
      textureSampleCompareLevel(layers, less, uv, 1i, 55 * unit, vec2(1, 0)),
      textureSampleCompareLevel(cube, less, ray, 175 * unit),
      textureSampleCompareLevel(cube, less, ray, 185 * unit),
      textureSampleCompareLevel(cubes, less, ray, 1u, 415 * unit),
      textureSampleCompareLevel(cubes, less, ray, 1i, 425 * unit));
  gathered = array(
      textureGather(flat, nearest, middle),
      textureGather(flat, nearest, middle, vec2(1, 0)),
      textureGather(layers, nearest, middle, 1u),
      textureGather(layers, nearest, middle, 1i, vec2(0, -1)),
      textureGather(cube, nearest, ahead),
      textureGather(cubes, nearest, ahead, 1));
  gathered_and_compared = array(
      textureGatherCompare(flat, less, middle, 25 * unit),
      textureGatherCompare(flat, less, middle, 25 * unit, vec2(0, 1)),
      textureGatherCompare(layers, less, middle, 1u, 75 * unit),
      textureGatherCompare(layers, less, middle, 1i, 55 * unit, vec2(0, -1)),
      textureGatherCompare(cube, less, ahead, 175 * unit),
      textureGatherCompare(cubes, less, ahead, 1, 425 * unit));

  for (var i = 0; i < 12; i++) {
    depths[i] = round(depths[i] / unit);
  }
  for (var i = 0; i < 6; i++) {
    gathered[i] = round(gathered[i] / unit);
  }
}
