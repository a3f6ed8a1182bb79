// Each of two instances draws two triangles, and each triangle covers one pixel of a row. The second
// of an instance faces backwards. A clip distance cuts off the lower row.
//@ draw corner shade vertices=6 instances=2
//@ arg frame:0 = texture:4x2:rgba8uint:9*32
//@ expect frame:0 = 0, 0, 1, 0,  0, 1, 0, 3,  1, 0, 1, 0,  1, 1, 0, 3,  9*16
enable clip_distances, primitive_index;

struct Corner {
  @builtin(position) position: vec4f,
  @builtin(clip_distances) distances: array<f32, 2>,
  @location(0) @interpolate(flat, either) instance: u32,
  @location(1) @interpolate(flat, first) vertex: u32,
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
  const points = array(vec2f(-0.25, -2), vec2f(0.25, -2), vec2f(0, 4),
                       vec2f(0.25, -2), vec2f(-0.25, -2), vec2f(0, 4));
  let point = points[vertex] + vec2(f32(2 * instance + vertex / 3) / 2 - 0.75, 0);
  return Corner(vec4(point, 0, 1), array(1, point.y), instance, vertex);
}

@fragment
fn shade(@location(0) @interpolate(flat, either) instance: u32,
         @location(1) @interpolate(flat, first) vertex: u32,
         @builtin(primitive_index) primitive: u32,
         @builtin(front_facing) front: bool) -> @location(0) vec4u {
  return vec4(instance, primitive, u32(front), vertex);
}
