// Each output is converted to its frame's format. In sRGB, 0.5 is stored as 0.735 and 0.001 as
// 0.013, while alpha stays linear. The depth is a quarter of 65535, and less than the triangle's.
//@ draw corner shade
//@ arg frame:0 = texture:1x1:rgba8unorm-srgb
//@ arg frame:1 = texture:1x1:bgra8unorm
//@ arg frame:3 = texture:1x1:rg16sint
//@ arg frame:depth = texture:1x1:depth16unorm:65535
//@ expect frame:0 = 188, 3, 255, 51 within abs=1
//@ expect frame:1 = 255, 51, 0, 102
//@ expect frame:3 = -300, 7
//@ expect frame:depth = 16384 within abs=1

struct Pixel {
  @location(0) encoded: vec4f,
  @location(1) reversed: vec4f,
  @location(2) dropped: vec4f,
  @location(3) integers: vec4i,
  @builtin(frag_depth, less) depth: f32,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.5, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> Pixel {
  return Pixel(vec4(0.5, 0.001, 2, 0.2), vec4(-1, 0.2, 2, 0.4), vec4(1), vec4(-300, 7, 8, 9),
               position.z / 2);
}
