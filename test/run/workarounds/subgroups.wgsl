// Every device's subgroups have at least four lanes.
//@ options --workarounds +all
//@ requires subgroups

//@ run shuffles
//@ arg in = 10, 20, 30, 40
//@ arg out = zeros:20
//@ expect out = 40, 30, 20, 10,  20, 10, 40, 30,  _, 10, 20, 30,  30, 40, _, _,  10*4

//@ run returns
//@ arg in = 0, 3, 7, 100
//@ arg out = zeros:12
//@ expect out = 1, 32, 77, 2,  112*4,  5, 6, 5, 6

enable subgroups;

@group(0) @binding(0) var<storage> in: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(4)
fn shuffles(@builtin(subgroup_invocation_id) i: u32) {
  out[i] = subgroupShuffle(in[i], 3 - i);
  out[4 + i] = subgroupShuffleXor(in[i], 1);
  out[8 + i] = subgroupShuffleUp(in[i], 1);
  out[12 + i] = subgroupShuffleDown(in[i], 2);
  let least = subgroupMin(in[i]);
  out[16 + i] = subgroupMax(least);
}

fn search(wanted: u32) -> u32 {
  if wanted == 0 { return 1; }
  for (var i = 0u; i < 8; i++) {
    for (var j = 0u; j <= i; j++) {
      switch i {
        case 7 { if j == wanted { return 77; } }
        default { if i == wanted && j == 2 { return 10 * i + j; } }
      }
    }
  }
  return 2;
}

fn mark(i: u32) {
  out[8 + i] = 5;
  if i % 2 == 0 { return; }
  out[8 + i] = 6;
}

@compute @workgroup_size(4)
fn returns(@builtin(subgroup_invocation_id) i: u32) {
  let found = search(in[i]);
  mark(i);
  out[i] = found;
  out[4 + i] = subgroupAdd(found);
}
