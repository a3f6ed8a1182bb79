// Constants in which something follows a three-lane vector, indexed at run time.
//@ run
//@ arg data = 1, 0, 0
//@ expect data = 6, 40, 8

struct Light { direction: vec3f, weight: f32 }
const basis = mat2x3f(1, 2, 3, 4, 5, 6);
const lights = array(Light(vec3f(7), 20), Light(vec3f(8), 40));

@group(0) @binding(0) var<storage, read_write> data: array<f32, 3>;

@compute @workgroup_size(1)
fn main() {
  let i = u32(data[0]);
  data = array(basis[i].z, lights[i].weight, lights[i].direction.y);
}
