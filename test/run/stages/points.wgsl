// A point covers the one pixel that it lies in, and is dropped if it is outside the depth range.
// Its varyings, depth and w are its vertex's own, and it faces front.
//@ draw place shade vertices=4 topology=points
//@ arg spot = 0.5, 0.5, 0.25,  2.25, 1.75, 0.5,  3.5, 0.5, 1.5,  1.5, 2.5, 0.75
//@ arg frame:0 = texture:4x3:rgba32float
//@ expect frame:0 = 1, 0.25, 0.5, 1,  0*12,
//@                  0*8,  2, 0.5, 0.5, 1,  0*4,
//@                  0*4,  4, 0.75, 0.5, 1,  0*8 within abs=1e-6
//
// A vertex stage that writes a point size still draws triangles.
//@ draw place shade
//@ options --point-size
//@ arg spot = 0, 0, 0.5,  0, 9, 0.5,  9, 0, 0.5
//@ arg frame:0 = texture:1x1:rgba32float
//@ expect frame:0 = _, 0.5, 0.5, 1 within abs=1e-6

struct Point {
  @builtin(position) position: vec4f,
  @location(0) number: f32,
}

// `spot` is in pixels of a frame of 4 by 3, and has a depth.
@vertex
fn place(@location(0) spot: vec3f, @builtin(vertex_index) i: u32) -> Point {
  return Point(2 * vec4(spot.x / 2 - 1, 1 - spot.y / 1.5, spot.z, 1), f32(i + 1));
}

@fragment
fn shade(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  return vec4(point.number, point.position.zw, f32(front));
}
