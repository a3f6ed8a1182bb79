// Counts samples from 0 to 255 into eight bins. A workgroup counts in its own memory first, so that
// it needs only one atomic addition to each bin of the result.
//
//@ golden msl opencl
//@ run workgroups=8
//@ arg samples = 0..255, 3*100, (40, 200, 255)*40
//@ arg bins = zeros:8
//@ expect bins = 132, 72, 32, 32, 32, 32, 72, 72

const bin_count = 8u;
const bin_width = 256 / bin_count;

@group(0) @binding(0) var<storage> samples: array<u32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>, bin_count>;

var<workgroup> counts: array<atomic<u32>, bin_count>;

@compute @workgroup_size(64)
fn histogram(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if id.x < arrayLength(&samples) {
    atomicAdd(&counts[samples[id.x] / bin_width], 1);
  }
  workgroupBarrier();
  if lane < bin_count {
    atomicAdd(&bins[lane], atomicLoad(&counts[lane]));
  }
}
