// `scene` keeps its type in HLSL, with padding. `weights` has a stride that HLSL lacks, and is read
// as words. Matrices that are not square show a product or a layout that is the wrong way round.

//@ golden hlsl
//@ run workgroups=3,2
//@ arg scene = 2,  10, 20, 30,  1, 2, 3, 4, 5, 6,  7, 8, 9, 1,  70, 80, 90, 2
//@ arg weights = 100, 200, 300
//@ arg results.total = 5
//@ arg results.items = zeros:3
//@ expect results = 8, 3, 2, 1,  1, 4, 2, 5, 3, 6,
//@   19, 32, 45, 107,  20, 34, 48, 270,  21, 36, 51, 307

struct Light {
  color: vec3f,
  range: f32,
}

struct Scene {
  scale: f32,
  origin: vec3f,
  basis: mat2x3f,
  lights: array<Light, 2>,
}

struct Results {
  total: atomic<i32>,
  launch: vec3u,
  transposed: mat3x2f,
  items: array<Light>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<uniform> weights: array<f32, 3>;
@group(1) @binding(0) var<storage, read_write> results: Results;

@compute @workgroup_size(1)
fn shade(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) count: vec3u) {
  if id.y == 1 {
    atomicAdd(&results.total, 1);
    return;
  }
  let moved = scene.origin + scene.basis * vec2(f32(id.x + 1), scene.scale);
  results.items[id.x] = Light(moved, weights[id.x] + scene.lights[id.x % 2].color.x);
  if id.x + 1 == arrayLength(&results.items) {
    results.launch = count;
    results.transposed = transpose(scene.basis);
  }
}
