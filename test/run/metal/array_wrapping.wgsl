// An array argument is a copy. A bare C array would decay to a pointer, and show the later store.
//@ run
//@ arg out = 7, 0
//@ expect out = 7, 99

@group(0) @binding(0) var<storage, read_write> out: vec2i;
var<private> values: array<i32, 2>;

fn first_after_store(copy: array<i32, 2>) -> i32 {
  values[0] = 99;
  return copy[0];
}

@compute @workgroup_size(1)
fn main() {
  values[0] = out.x;
  out.x = first_after_store(values);
  out.y = values[0];
}
