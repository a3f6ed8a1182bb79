// Each level holds its number, so a linear sampler gives back the level of detail. That is the
// logarithm of the texels that the longer of a pixel's two steps crosses, plus any bias.
//@ requires images
//@ draw corner shade
//@ arg flat = texture:8x8:r16float:levels=4:0*64, 1*16, 2*4, 3
//@ arg cube = texture:8x8x6:r16float:levels=4:0*384, 1*96, 2*24, 3*6
//@ arg blend = sampler:linear
//@ arg frame:0 = texture:2x2:rgba32float
//@ expect frame:0 = (1.585, 2, 1.25, 1)*4 within abs=0.15

@group(0) @binding(0) var flat: texture_2d<f32>;
@group(0) @binding(1) var cube: texture_cube<f32>;
@group(0) @binding(2) var blend: sampler;

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let texel = position.xy / 8;
  // A face that is 2 units away is 4 units wide, so a step of 1 crosses 2 of its 8 texels.
  let ray = vec3(2, position.x - 1, position.y / 8);
  return vec4(textureSample(flat, blend, texel * vec2(3, 1)).r,
              textureSample(flat, blend, texel * vec2(1, 4)).r,
              textureSampleBias(flat, blend, texel * 4, -0.75).r,
              textureSample(cube, blend, ray).r);
}
