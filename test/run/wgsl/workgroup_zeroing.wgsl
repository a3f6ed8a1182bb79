// Each workgroup counts what is not zero, then soils all of it for the next.
//@ options --override count=37
//@ run workgroups=16
//@ arg dirty = 0
//@ expect dirty = 0

struct Cell {
  flags: vec3<bool>,
  hits: array<atomic<i32>, 3>,
  turn: mat2x3f,
}

override count: u32;

var<workgroup> cells: array<array<Cell, 2>, count>;
var<workgroup> single: u32;
var<workgroup> bytes: buffer<44>;
@group(0) @binding(0) var<storage, read_write> dirty: atomic<u32>;

fn inspect(cell: ptr<workgroup, Cell>) {
  let clean = !any(cell.flags) && atomicExchange(&cell.hits[2], 5) == 0 && cell.turn[1].z == 0;
  atomicAdd(&dirty, u32(!clean));
  cell.flags = vec3(true);
  cell.turn[1].z = 1;
}

@compute @workgroup_size(3, 2, 2)
fn main(@builtin(local_invocation_index) index: u32) {
  // From the far end, so that an invocation reads what another zeroed.
  for (var i = 11 - index; i < count; i += 12) {
    inspect(&cells[i][0]);
    inspect(&cells[i][1]);
  }
  if index == 11 {
    let last = bufferView<u32>(&bytes, 40);
    atomicAdd(&dirty, single + *last);
    single = 1;
    *last = 1;
  }
}
