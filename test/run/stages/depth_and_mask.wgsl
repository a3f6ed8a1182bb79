// The depth that a fragment writes decides the depth test, and an empty sample mask drops it.
//@ draw corner shade vertices=3
//@ arg frame:0 = texture:4x1:r32float
//@ arg frame:depth = texture:4x1:0.6*4
//@ expect frame:0 = 1, 0, 1, 0
//@ expect frame:depth = 0.125, 0.6, 0.375, 0.6

struct Pixel {
  @location(0) covered: f32,
  @builtin(frag_depth) depth: f32,
  @builtin(sample_mask) mask: u32,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.9, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f, @builtin(sample_mask) mask: u32) -> Pixel {
  let column = u32(position.x);
  return Pixel(f32(mask), array(0.125, 0.25, 0.375, 0.75)[column], u32(column != 1));
}
