// Storing a whole struct leaves its padding alone. `shape` and `words` are two views of one
// binding, so `previous` hands the same bytes from each launch to the next.
//@ run fill
//@ arg 0:0 = 0*24
//@ run overwrite
//@ arg 0:0 = previous
//@ run look
//@ arg 0:0 = previous
//@ expect 0:0 = 1, 9, 9, 9, 2, 3, 4, 9, 5, 6, 7, 9, 0, 0, 0, 9, 0, 0, 0, 9, 8, 9, 9, 9

struct Shape {
  first: u32,
  corners: array<vec3u, 2>,
  frame: mat2x3f,
  last: u32,
}

@group(0) @binding(0) var<storage, read_write> words: array<u32, 24>;
@group(0) @binding(0) var<storage, read_write> shape: Shape;

@compute @workgroup_size(24)
fn fill(@builtin(local_invocation_index) i: u32) {
  words[i] = 9;
}

@compute @workgroup_size(1)
fn overwrite() {
  shape = Shape(1, array(vec3u(2, 3, 4), vec3u(5, 6, 7)), mat2x3f(), 8);
}

@compute @workgroup_size(1)
fn look() {
  _ = words[0];
}
