// The entry points get their structs back, and the sample needs a filter for its branch.
//@ golden wgsl
//@ draw cover shade
//@ arg image = texture:1x1:rgba8unorm:0, 255, 0, 255
//@ arg nearest = sampler:nearest
//@ arg frame:0 = texture:2x1:rgba8unorm
//@ expect frame:0 = 0, 255, 0, 255,  255, 0, 0, 255

struct Corner {
  @builtin(position) at: vec4f,
  @location(0) @interpolate(flat) left_of: u32,
}

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

@vertex
fn cover(@builtin(vertex_index) i: u32) -> Corner {
  return Corner(vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1), 1);
}

@fragment @diagnostic(off, derivative_uniformity)
fn shade(corner: Corner) -> @location(0) vec4f {
  if u32(corner.at.x) < corner.left_of { return textureSample(image, nearest, vec2f(0.5)); }
  return vec4f(1, 0, 0, 1);
}
