// Immediate data has WGSL's layout, though std140 would pad the matrix and move the scalar.
//@ run
//@ arg frame = 1, 2, 3, 4,  5, 6, 7,  -8,  1
//@ arg out = 0*4
//@ expect out = 4, 6, -8, 3

struct Frame {
  turn: mat2x2f,
  origin: vec3f,
  shift: i32,
  pick: u32,
}

var<immediate> frame: Frame;
@group(0) @binding(0) var<storage, read_write> out: vec4f;

fn lane(vector: ptr<immediate, vec3f>) -> f32 {
  return vector[frame.pick];
}

@compute @workgroup_size(1)
fn main() {
  let copy = frame;
  out = vec4(frame.turn[frame.pick][frame.pick], lane(&frame.origin), f32(copy.shift),
             copy.turn[1].x);
}
