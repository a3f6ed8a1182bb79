// An array is passed by value, so the callee must not see a later write. Nothing else here needs
// the array to be a value, so as a C array this would compile, and give 50.
//@ run
//@ arg out = 0
//@ expect out = 2

@group(0) @binding(0) var<storage, read_write> out: i32;
var<private> values = array(1, 2, 3);

fn second(copy: array<i32, 3>) -> i32 {
  values[1] = 50;
  return copy[1];
}

@compute @workgroup_size(1)
fn main() {
  out = second(values);
}
