// MSL cannot ask for a subgroup size, so a shader runs only if it requires the device's own.
//@ requires subgroups
//@ run
//@ arg out = 0*3
//@ expect out = 32, 2, 32
enable subgroup_size_control;

@group(0) @binding(0) var<storage, read_write> out: vec3u;

@compute @workgroup_size(64) @subgroup_size(32)
fn main(@builtin(local_invocation_index) index: u32, @builtin(subgroup_size) size: u32,
        @builtin(num_subgroups) count: u32) {
  let members = subgroupAdd(1u);
  if index == 0 {
    out = vec3(size, count, members);
  }
}
