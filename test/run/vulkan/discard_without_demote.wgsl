// The left column is discarded. It writes nothing, and still gives its neighbors a derivative.
//@ options --features -demote
//@ draw corner shade vertices=3
//@ arg count = 0
//@ arg frame:0 = texture:2x2:r32float:-1*4
//@ expect frame:0 = -1, 10, -1, 10
//@ expect count = 2

@group(0) @binding(0) var<storage, read_write> count: atomic<u32>;

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

fn reject_left(x: f32) {
  if x < 1 {
    discard;
  }
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) f32 {
  reject_left(position.x);
  atomicAdd(&count, 1);
  return dpdxFine(floor(position.x) * 10);
}
