// ES 3.00 binds by name, has a unit for each pair of a texture and a sampler, and lacks arrays of
// arrays and the functions on bits.
//@ golden glsl
//@ options --glsl-version 300es --entry shade --validate

//@ draw cover shade
//@ arg picture = texture:2x1:rgba8unorm:levels=2:0,0,0,0, 255,255,255,255, 51,51,51,51
//@ arg nearest = sampler:nearest
//@ arg linear = sampler:linear
//@ arg given = 0x00f00001, 1, 0x41c00000, 3
//@ arg frame:0 = texture:1x1:rgba32float
//@ arg frame:1 = texture:1x1:rgba32uint
//@ arg frame:2 = texture:1x1:rgba32float
//@ expect frame:0 = 1, 0.75, 0.2, 2 within abs=0.005
//@ expect frame:1 = 5, 23, 0x80000f00, 4
//@ expect frame:2 = 0.75, 5, 192, 3

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var<uniform> given: vec4u;

struct Frames {
  @location(0) texels: vec4f,
  @location(1) bits: vec4u,
  @location(2) floats: vec4f,
}

@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
}

@fragment fn shade() -> Frames {
  let at = vec2(0.625, 0.5);
  let texels = vec4(textureSampleLevel(picture, nearest, at, 0).r,
                    textureSampleLevel(picture, linear, at, 0).r,
                    textureLoad(picture, vec2(0), given.y).r, f32(textureNumLevels(picture)));

  let grid = array(array(1u, 2u), array(3u, 4u));
  let bits = vec4(countOneBits(given.x), firstLeadingBit(given.x), reverseBits(given.x),
                  grid[given.y][given.y]);

  let x = bitcast<f32>(given.z);
  let chosen = select(given.yy, given.ww, given.yw > vec2(2));
  return Frames(texels, bits,
                vec4(frexp(x).fract, f32(frexp(x).exp), ldexp(x, i32(given.w)), f32(chosen.y)));
}
