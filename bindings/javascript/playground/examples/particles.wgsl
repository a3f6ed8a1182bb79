// Moves particles one step. The Reflection tab shows their layout.
struct Particle {
  place: vec3f,
  velocity: vec3f,
}

override gravity: f32 = -10;

@group(0) @binding(0) var<uniform> seconds: f32;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  if id.x < arrayLength(&particles) {
    let particle = &particles[id.x];
    particle.velocity.y += gravity * seconds;
    particle.place += particle.velocity * seconds;
  }
}
