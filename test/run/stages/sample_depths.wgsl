// Every overload of textureSample and textureSampleCompare for depth textures. Coordinates that
// change quickly between pixels pick the small level. Depths are in steps of 1/65535.
//@ requires images
//@ draw corner shade
//@ arg flat = texture:2x2:depth16unorm:levels=2:10..40:10, 900
//@ arg layers = texture:2x2x2:depth16unorm:levels=2:10..80:10, 910, 920
//@ arg cube = texture:2x2x6:depth16unorm:levels=2:10..240:10, 901..906
//@ arg cubes = texture:2x2x12:depth16unorm:levels=2:10..480:10, 901..912
//@ arg nearest = sampler:nearest
//@ arg less = sampler:less
//@ arg frame:0 = texture:2x2:r32float
//@ arg depths = zeros:1
//@ arg compared = zeros:1
//@ expect depths = 900, 20,  920, 70,  180, 420 within abs=0.1
//@ expect compared = 0, 1, 1,  0, 1,  1, 0,  1, 0

@group(0) @binding(0) var flat: texture_depth_2d;
@group(0) @binding(1) var layers: texture_depth_2d_array;
@group(0) @binding(2) var cube: texture_depth_cube;
@group(0) @binding(3) var cubes: texture_depth_cube_array;
@group(0) @binding(4) var nearest: sampler;
@group(0) @binding(5) var less: sampler_comparison;
@group(1) @binding(0) var<storage, read_write> depths: array<vec2f, 3>;
@group(1) @binding(1) var<storage, read_write> compared: array<f32, 9>;

const unit = 1.0 / 65535;

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) f32 {
  let pixel = floor(position.xy);
  let slow = 0.25 + pixel / 100;
  let fast = 0.25 + pixel * 2;
  let ray = vec3(0.5 + pixel / 100, 1);  // To the second texel of the fifth face.
  let sampled = array(
      vec2(textureSample(flat, nearest, fast),
           textureSample(flat, nearest, slow, vec2(1, 0))) / unit,
      vec2(textureSample(layers, nearest, fast, 1u),
           textureSample(layers, nearest, slow, 1i, vec2(0, 1))) / unit,
      vec2(textureSample(cube, nearest, ray), textureSample(cubes, nearest, ray, 1)) / unit);
  let passed = array(
      textureSampleCompare(flat, less, slow, 25 * unit),
      textureSampleCompare(flat, less, fast, 800 * unit),
      textureSampleCompare(flat, less, slow, 25 * unit, vec2(0, 1)),
      textureSampleCompare(layers, less, slow, 1u, 55 * unit),
      textureSampleCompare(layers, less, slow, 1i, 55 * unit, vec2(1, 0)),
      textureSampleCompare(cube, less, ray, 175 * unit),
      textureSampleCompare(cube, less, ray, 185 * unit),
      textureSampleCompare(cubes, less, ray, 1u, 415 * unit),
      textureSampleCompare(cubes, less, ray, 1i, 425 * unit));
  if all(pixel == vec2()) {
    depths = sampled;
    compared = passed;
  }
  return 0;
}
