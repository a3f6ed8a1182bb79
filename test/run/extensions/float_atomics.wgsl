enable wgpu_float32_atomic;

struct Totals { sums: array<atomic<f32>, 2>, counts: array<atomic<u32>, 2>, swapped: atomic<f32> }
@group(0) @binding(0) var<storage, read_write> totals: Totals;
@group(0) @binding(1) var<storage, read_write> olds: array<f32, 3>;
var<workgroup> local: atomic<f32>;

fn take(pointer: ptr<workgroup, atomic<f32>>, amount: f32) { atomicSub(pointer, amount); }

// Every partial sum is exact, so the order does not matter.
//@ run contend workgroups=4
//@ arg totals = 0.5, 1, 0, 0, 0
//@ expect totals = 32.5, -2015, 128, 0, 0
@compute @workgroup_size(32)
fn contend(@builtin(local_invocation_index) id: u32) {
  atomicAdd(&totals.sums[0], 0.25);
  atomicAdd(&totals.counts[0], 1);
  take(&local, f32(id) + 0.25);
  let sum = workgroupUniformLoad(&local);
  if id == 0 { atomicAdd(&totals.sums[1], sum); }
}

// An addition to a NaN ends too.
//@ run results
//@ arg totals = 1.5, nan, 0, 0, 2.5
//@ arg olds = 0*3
//@ expect totals = -8, nan, 0, 0, -3
//@ expect olds = 1.5, 3.5, 2.5
@compute @workgroup_size(1)
fn results() {
  olds[0] = atomicAdd(&totals.sums[0], 2);
  olds[1] = atomicLoad(&totals.sums[0]);
  olds[2] = atomicExchange(&totals.swapped, -3);
  atomicStore(&totals.sums[0], -8);
  atomicAdd(&totals.sums[1], 1);
}
