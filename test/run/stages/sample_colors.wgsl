// Every overload of textureSample and textureSampleBias for textures of colors. Coordinates that
// change quickly between pixels pick the small level, and a bias turns that round.
//@ requires images
//@ draw corner shade
//@ arg line = texture:4:r32float:41..44
//@ arg flat = texture:2x2:r32float:levels=2:1..4, 5
//@ arg layers = texture:2x2x2:r32float:levels=2:11..14, 21..24, 15, 25
//@ arg volume = texture:2x2x2:r32float:levels=2:31..38, 39
//@ arg cube = texture:2x2x6:r32float:levels=2:1..24, 101..106
//@ arg cubes = texture:2x2x12:r32float:levels=2:1..48, 101..112
//@ arg nearest = sampler:nearest
//@ arg frame:0 = texture:2x2:r32float
//@ arg plain = zeros:1
//@ arg biased = zeros:1
//@ expect plain = 42,  5, 2,  25, 23,  39, 36,  18, 42
//@ expect biased = 1, 5, 2,  25, 23,  39, 36,  105, 111

@group(0) @binding(0) var flat: texture_2d<f32>;
@group(0) @binding(1) var layers: texture_2d_array<f32>;
@group(0) @binding(2) var volume: texture_3d<f32>;
@group(0) @binding(3) var cube: texture_cube<f32>;
@group(0) @binding(4) var cubes: texture_cube_array<f32>;
@group(0) @binding(5) var line: texture_1d<f32>;
@group(0) @binding(6) var nearest: sampler;
@group(1) @binding(0) var<storage, read_write> plain: array<f32, 9>;
@group(1) @binding(1) var<storage, read_write> biased: array<f32, 9>;

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) f32 {
  let pixel = vec3(floor(position.xy), 0);
  let slow = 0.25 + pixel / 100;
  let fast = 0.25 + pixel * 2;
  let ray = vec3(0.5, 0.5, 1) + pixel / 100;  // To the second texel of the fifth face.
  let without_bias = array(
      textureSample(line, nearest, slow.x + 0.125).r,
      textureSample(flat, nearest, fast.xy).r,
      textureSample(flat, nearest, slow.xy, vec2(1, 0)).r,
      textureSample(layers, nearest, fast.xy, 1u).r,
      textureSample(layers, nearest, slow.xy, 1i, vec2(0, 1)).r,
      textureSample(volume, nearest, fast).r,
      textureSample(volume, nearest, slow, vec3(1, 0, 1)).r,
      textureSample(cube, nearest, ray).r,
      textureSample(cubes, nearest, ray, 1).r);
  let with_bias = array(
      textureSampleBias(flat, nearest, fast.xy, -10).r,
      textureSampleBias(flat, nearest, slow.xy, 10).r,
      textureSampleBias(flat, nearest, fast.xy, -10, vec2(1, 0)).r,
      textureSampleBias(layers, nearest, slow.xy, 1u, 10).r,
      textureSampleBias(layers, nearest, fast.xy, 1i, -10, vec2(0, 1)).r,
      textureSampleBias(volume, nearest, slow, 10).r,
      textureSampleBias(volume, nearest, fast, -10, vec3(1, 0, 1)).r,
      textureSampleBias(cube, nearest, ray, 10).r,
      textureSampleBias(cubes, nearest, ray, 1, 10).r);
  if all(pixel == vec3()) {
    plain = without_bias;
    biased = with_bias;
  }
  return 0;
}
