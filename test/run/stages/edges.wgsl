// In the first two rows, two triangles make a square whose edges and diagonal run through the
// centers of pixels. Only top and left edges count, so each of four pixels is drawn once.
// In the third row, a triangle's depth is x / 2 - 0.5, so the near and far planes cut off its ends.
//@ draw corner shade vertices=9
//@ arg point = 0.5, 0.5, 0,  2.5, 0.5, 0,  2.5, 2.5, 0,
//@             0.5, 0.5, 0,  0.5, 2.5, 0,  2.5, 2.5, 0,
//@             0, 2.25, -0.5,  0, 2.75, -0.5,  8, 2.5, 3.5
//@ arg count = 0
//@ arg frame:0 = texture:4x4:r32uint
//@ expect frame:0 = 1, 1, 0, 0,  2, 1, 0, 0,  0, 3, 3, 0,  0*4
//@ expect count = 6

@group(0) @binding(0) var<storage, read_write> count: atomic<u32>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) triangle: u32,
}

// The point's x and y are in pixels.
@vertex
fn corner(@location(0) point: vec3f, @builtin(vertex_index) index: u32) -> Corner {
  return Corner(vec4(point.x / 2 - 1, 1 - point.y / 2, point.z, 1), index / 3 + 1);
}

@fragment
fn shade(in: Corner) -> @location(0) u32 {
  atomicAdd(&count, 1);
  return in.triangle;
}
