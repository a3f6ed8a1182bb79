// Sampling takes its level from derivatives, even when the neighbor that gives them is discarded.
//@ requires images
//@ draw corner shade vertices=3
//@ arg colors = texture:2x2:r32float:levels=2:1, 2, 3, 4, 50
//@ arg depths = texture:2x2:0.125, 0.25, 0.5, 0.75
//@ arg nearest = sampler:nearest
//@ arg less = sampler:less
//@ arg frame:0 = texture:2x2:rgba32float
//@ arg frame:1 = texture:2x2:rgba32float
//@ expect frame:0 = 0*4, 2, 50, 50, 0,  0*4, 4, 50, 50, 1
//@ expect frame:1 = (0*4, 0.5, 0.5, 0.5, 0)*2

@group(0) @binding(0) var colors: texture_2d<f32>;
@group(0) @binding(1) var depths: texture_depth_2d;
@group(0) @binding(2) var nearest: sampler;
@group(0) @binding(3) var less: sampler_comparison;

struct Pixel {
  @location(0) samples: vec4f,
  @location(1) slopes: vec4f,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> Pixel {
  if position.x < 1 {
    discard;
  }
  let uv = position.xy / 2;
  return Pixel(vec4(textureSample(colors, nearest, uv).r, textureSample(colors, nearest, uv * 2).r,
                    textureSampleBias(colors, nearest, uv, 1).r,
                    textureSampleCompare(depths, less, uv, 0.4)),
               vec4(dpdx(uv.x), dpdyCoarse(uv.y), fwidthFine(uv.x), dpdy(uv.x)));
}
