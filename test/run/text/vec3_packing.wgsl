// A scalar after a vec3 is at byte 12. Metal's float3 takes 16 bytes, so it must be packed.
//@ run
//@ arg bodies = 1, 2, 3, 4,  5, 6, 7, 8
//@ expect bodies = 4, 8, 12, 4,  40, 48, 56, 8

struct Body {
  velocity: vec3f,
  mass: f32,
}

@group(0) @binding(0) var<storage, read_write> bodies: array<Body, 2>;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
  bodies[i].velocity *= bodies[i].mass;
}
