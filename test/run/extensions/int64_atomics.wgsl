enable wgpu_int64;
//@ requires int64 int64_atomics

struct Totals { sum: atomic<u64>, least: atomic<i64>, swapped: atomic<u64>, seen: u64 }
@group(0) @binding(0) var<storage, read_write> totals: Totals;
var<workgroup> most: atomic<u64>;

//@ run
//@ arg totals = 1, 0, 0x500000000, 0
//@ expect totals = 0x3fffffffd, -12884901888, 0x600000000, 0x300000000
@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
  atomicAdd(&totals.sum, 0xffffffff);
  atomicMin(&totals.least, -(i64(id) << 32));
  atomicMax(&most, u64(id) << 32);
  let found = workgroupUniformLoad(&most);
  if id == 0 && atomicCompareExchangeWeak(&totals.swapped, 5lu << 32, 6lu << 32).exchanged {
    totals.seen = found;
  }
}
