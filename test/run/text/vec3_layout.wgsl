// A scalar may lie in a vec3's fourth lane, and no store to the vector may touch it.
//@ golden msl opencl
//@ run
//@ arg lane = 1
//@ arg scene = 1..17
//@ expect scene = 2, 4, 6, 4,  // first
//@   1, 106, 3, 8,  // second
//@   9,  // spaced
//@   3, 2, 1, 13, 14, 15,  // points
//@   20, 17

struct Ray { origin: vec3f, reach: f32 }
struct Scene {
  first: Ray,
  second: Ray,
  @size(32) spaced: f32,
  points: array<vec3f, 2>,
  total: f32,
  @align(32) last: f32,
}

@group(0) @binding(0) var<uniform> lane: u32;
@group(0) @binding(1) var<storage, read_write> scene: Scene;

fn double(v: ptr<function, vec3f>) { *v *= 2; }

@compute @workgroup_size(1)
fn main() {
  let old = scene.first;
  var ray = old;
  double(&ray.origin);
  scene.first = ray;

  let y = scene.second.origin[lane];
  scene.second.origin = old.origin;
  scene.second.origin[lane] = y + 100;
  scene.points[lane - 1] = old.origin.zyx;
  scene.total += Ray(old.origin, old.reach).reach;
}
