// A required subgroup size is the one that the shader sees. A device that cannot give it skips this.
//@ requires subgroups
//@ skip opencl a device that lacks the size fails the build
//@ skip metal-cpu its SIMD-groups have 32 threads
//@ run
//@ arg out = 0*3
//@ expect out = 8, 2, 8
enable subgroup_size_control;

@group(0) @binding(0) var<storage, read_write> out: vec3u;

@compute @workgroup_size(16) @subgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32, @builtin(subgroup_size) size: u32,
        @builtin(num_subgroups) count: u32) {
  let members = subgroupAdd(1u);
  if index == 0 {
    out = vec3(size, count, members);
  }
}
