// These are all the 64-bit atomics that Metal has.
enable wgpu_int64, atomic_vec2u_min_max;
//@ requires int64_min_max
//@ options --msl-version 2.4

struct Extremes { least: atomic<vec2u>, most: atomic<u64> }
@group(0) @binding(0) var<storage> values: array<u64>;
@group(0) @binding(1) var<storage, read_write> extremes: Extremes;

//@ run
//@ arg values = 0x100000009, 0x100000007, 0x8000000000000001, 0x2ffffffff
//@ arg extremes = 0xffffffffffffffff, 0
//@ expect extremes = 0x100000007, 0x8000000000000001
@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
  atomicStoreMin(&extremes.least, bitcast<vec2u>(values[id]));
  atomicMax(&extremes.most, values[id]);
}
