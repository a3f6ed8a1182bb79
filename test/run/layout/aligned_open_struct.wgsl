// A buffer that ends in a runtime-sized array need not be a multiple of its alignment long.

//@ run
//@ arg list = 0, 1..8
//@ expect list = 8, 1..8
struct List {
  @align(32) last: u32,
  items: array<u32>,
}

@group(0) @binding(0) var<storage, read_write> list: List;

@compute @workgroup_size(1)
fn main() {
  list.last = list.items[arrayLength(&list.items) - 1];
}
