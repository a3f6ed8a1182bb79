// The depth that a fragment writes is clamped: to 0 and 1, or to the range that the host gives.
//@ draw corner shade
//@ arg frame:depth = texture:4x1:1*4
//@ expect frame:depth = 0, 0.125, 0.5, 0.875
//
//@ draw corner shade
//@ options --depth-range 0:0
//@ arg viewport.depth_range = 0.25, 0.75
//@ arg frame:depth = texture:4x1:1*4
//@ expect frame:depth = 0.25, 0.25, 0.5, 0.75

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
  return array(-3, 0.125, 0.5, 0.875)[u32(position.x)];
}
