// An array that follows a gap is copied out of a copy of its struct. For the sake of NVIDIA's OpenCL,
// the gap is a member.

//@ golden opencl
//@ run
//@ arg given = 1, 2, 3, 4, 5, 6, 7
//@ arg result = 0*7
//@ expect result = 1, 2, 3, 4, 5, 6, 17
struct Inner {
  pair: vec2u,
  last: u32,
}

struct Record {
  first: u32,
  inner: array<Inner, 2>,
}

@group(0) @binding(0) var<storage> given: Record;
@group(0) @binding(1) var<storage, read_write> result: Record;

@compute @workgroup_size(1)
fn main() {
  var record = given;
  record.inner[given.first].last += 10;
  result = record;
}
