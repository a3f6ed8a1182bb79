// This builtin shares its name with the project's namespace. With a ratio of 1, a ray goes straight on.
//@ run
//@ arg ray = 0.6, -0.8
//@ expect ray = 0.6, -0.8 within abs=1e-5

@group(0) @binding(0) var<storage, read_write> ray: vec2f;

@compute @workgroup_size(1)
fn main() {
  ray = refract(ray, vec2f(0, 1), 1.0);
}
