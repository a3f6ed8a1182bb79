// The second source says, for each channel, how much of the first replaces the frame.
//@ draw corner shade
//@ arg frame:0 = texture:1x1:rgba16float:8*4
//@ expect frame:0 = 1, 5, 6.75, 8
enable dual_source_blending;

struct Sources {
  @location(0) @blend_src(1) weights: vec4f,
  @location(0) @blend_src(0) color: vec4f,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

@fragment
fn shade() -> Sources {
  return Sources(vec4(1, 0.5, 0.25, 0), vec4(1, 2, 3, 4));
}
