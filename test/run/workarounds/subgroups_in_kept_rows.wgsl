// The rows' length and number are overrides that reach the driver.
//@ options --keep-overrides --workarounds +subgroups_in_rows,+wgpu_subgroups_in_rows
//@ requires subgroups
//@ run
//@ arg out = 0*2
//@ expect out = 15, 45
enable subgroups;

override w = 2;
override h = 5;

@group(0) @binding(0) var<storage, read_write> out: array<atomic<u32>, 2>;
var<workgroup> n: atomic<u32>;

@compute @workgroup_size(w + 1, h)
fn main(@builtin(local_invocation_id) l: vec3u, @builtin(num_subgroups) count: u32,
        @builtin(subgroup_id) id: u32) {
  if subgroupElect() {
    atomicAdd(&n, 1);
  }
  workgroupBarrier();
  atomicAdd(&out[0], u32(count == atomicLoad(&n) && id < count));
  atomicAdd(&out[1], l.x + l.y);
}
