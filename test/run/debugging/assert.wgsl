// An assertion is checked with or without the sanitizer.
enable refract_debug;
//@ variant plain
//@ variant sanitized --sanitize

@group(0) @binding(0) var<storage> data: array<f32>;

//@ run
//@ arg data = 0.5, 1

//@ run
//@ arg data = 0.5, 1.25
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  assert(data[i] <= 1, i, data[i]);  //@ fault the assertion failed: i = 1, data[i] = 1.25
}
