// Metal drops loads through a reference parameter, even across a barrier.
//@ run
//@ arg flag = 0
//@ arg out = 0*4
//@ expect out = 21*4
struct Tile { basis: mat2x2f, count: u32 }
var<workgroup> tile: Tile;
@group(0) @binding(0) var<storage, read_write> flag: u32;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 4>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) i: u32) {
  let before = tile.count + flag;
  workgroupBarrier();
  storageBarrier();
  if i == 2 {
    tile.count = before + 1;
    flag = before + 20;
  }
  workgroupBarrier();
  storageBarrier();
  out[i] = tile.count + flag + before;
}
