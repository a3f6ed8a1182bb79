// The minified code keeps only the entry point's name, and the spaces that separate tokens.
//@ options --strip
//@ golden wgsl
//@ run
//@ arg particles = 8, 2,  -9, 3
//@ expect particles = 6, 2,  0, 3

struct Particle { position: i32, speed: i32 }
@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;

fn divide(value: ptr<function, i32>, by: ptr<function, i32>) { *value = *value / *by - -*by; }

@compute @workgroup_size(2)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  var position = particles[id.x].position;
  var speed = particles[id.x].speed;
  divide(&position, &speed);
  particles[id.x].position = position;
}
