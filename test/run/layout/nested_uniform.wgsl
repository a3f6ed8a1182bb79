// A copy of a uniform struct whose array of structs has other members before it.
//@ run
//@ arg given = 1..11
//@ arg out = zeros:2
//@ expect out = 1, 7

struct Inner { first: u32, lanes: vec4u }
struct Outer { count: u32, items: array<Inner, 2> }

@group(0) @binding(0) var<uniform> given: Outer;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
  var copy = given;
  out[0] = copy.count;
  out[1] = copy.items[copy.count].first;
}
