// The stages use different parts of one group, beside a vertex buffer.
//@ options --msl-argument-buffers
//@ draw cover paint vertices=3
//@ arg position = -1, -1,  3, -1,  -1, 3
//@ arg palette = texture:2x1:rgba8unorm:255, 0, 0, 255,  0, 255, 0, 255
//@ arg nearest = sampler:nearest
//@ arg flip = -0.5
//@ arg painted = 0
//@ arg frame:0 = texture:2x1:rgba8unorm
//@ expect frame:0 = 0, 255, 0, 255,  255, 0, 0, 255
//@ expect painted = 2

@group(0) @binding(0) var palette: texture_2d<f32>;
@group(0) @binding(1) var<uniform> flip: f32;
@group(0) @binding(2) var nearest: sampler;
@group(1) @binding(0) var<storage, read_write> painted: atomic<u32>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) u: f32,
}

@vertex fn cover(@location(0) position: vec2f) -> Corner {
  return Corner(vec4(position, 0, 1), position.x * flip + 0.5);
}

@fragment fn paint(corner: Corner) -> @location(0) vec4f {
  atomicAdd(&painted, 1);
  return textureSample(palette, nearest, vec2(corner.u, 0.5));
}
