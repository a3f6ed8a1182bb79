// Only the first subgroup takes the outer branch, and it comes together again after the inner one.
enable subgroups;
//@ requires subgroups

@group(0) @binding(0) var<storage, read_write> counts: array<u32>;
@group(0) @binding(1) var<storage, read_write> missing: u32;

//@ run
//@ arg counts = zeros:128
//@ arg missing = 99
//@ expect missing = 0
@compute @workgroup_size(128)
fn main(@builtin(subgroup_id) group: u32, @builtin(subgroup_invocation_id) lane: u32,
        @builtin(subgroup_size) size: u32) {
  if group == 0 {
    if lane % 2 == 1 {
      for (var i = 0u; i < lane; i++) { counts[lane] += i; }
    }
    let present = subgroupAdd(1u);
    if lane == 0 { missing = size - present; }
  }
}
