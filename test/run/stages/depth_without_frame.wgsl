// With no depth frame, the depth that a fragment writes is dropped, and its color is still drawn.
//@ draw corner shade
//@ arg frame:0 = texture:2x1:r32float
//@ expect frame:0 = 7, 7

struct Pixel {
  @location(0) color: f32,
  @builtin(frag_depth) depth: f32,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.5, 1);
}

@fragment
fn shade() -> Pixel {
  return Pixel(7, 1);
}
