// No size of subgroup divides these rows. The subgroups that there are must still match their count.
//@ options --workarounds +subgroups_in_rows,+wgpu_subgroups_in_rows
//@ requires subgroups
//@ run workgroups=2,1,1
//@ arg out = 0*6
//@ expect out = 90, 90, 90, 225, 180, 90
enable subgroups;

struct Totals {
  counted: atomic<u32>,
  numbered: atomic<u32>,
  placed: atomic<u32>,
  ids: array<atomic<u32>, 3>,
}
@group(0) @binding(0) var<storage, read_write> out: Totals;

var<workgroup> subgroups: atomic<u32>;

@compute @workgroup_size(3, 5, 3)
fn main(@builtin(local_invocation_index) index: u32, @builtin(local_invocation_id) local: vec3u,
        @builtin(global_invocation_id) global: vec3u, @builtin(subgroup_id) id: u32,
        @builtin(num_subgroups) count: u32) {
  if subgroupElect() {
    atomicAdd(&subgroups, 1);
  }
  workgroupBarrier();
  atomicAdd(&out.counted, u32(count == atomicLoad(&subgroups)));
  atomicAdd(&out.numbered, u32(id < count));
  atomicAdd(&out.placed, u32(index == local.x + 3 * (local.y + 5 * local.z)));
  for (var axis = 0; axis < 3; axis++) {
    atomicAdd(&out.ids[axis], global[axis]);
  }
}
