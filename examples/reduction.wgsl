// Sums an array: each workgroup folds its part in half until one value is left. The second launch
// sums those, to 1 + 2 + ... + 200 = 20100.
//
//@ golden msl opencl
//@ run workgroups=4
//@ arg values = 1..200
//@ arg sums = zeros:4
//@ expect sums = 2080, 6176, 10272, 1572
//
//@ run
//@ arg values = 2080, 6176, 10272, 1572
//@ arg sums = zeros:1
//@ expect sums = 20100

const size = 64u;

@group(0) @binding(0) var<storage> values: array<i32>;
@group(0) @binding(1) var<storage, read_write> sums: array<i32>;

var<workgroup> partial: array<i32, size>;

@compute @workgroup_size(size)
fn reduce(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32,
          @builtin(workgroup_id) group: vec3u) {
  // Workgroup memory starts as zeros, so lanes past the end add nothing.
  if id.x < arrayLength(&values) {
    partial[lane] = values[id.x];
  }
  for (var width = size / 2; width > 0; width /= 2) {
    workgroupBarrier();
    if lane < width {
      partial[lane] += partial[lane + width];
    }
  }
  if lane == 0 {
    sums[group.x] = partial[0];
  }
}
