enable atomic_vec2u_min_max;
//@ requires int64_atomics

struct Extremes { tag: u32, least: atomic<vec2u>, most: atomic<vec2u> }
@group(0) @binding(0) var<storage> pairs: array<vec2u>;
@group(0) @binding(1) var<storage, read_write> extremes: Extremes;

// y decides, and x breaks a tie. Both are unsigned.
//@ run
//@ arg pairs = 9, 1,  7, 1,  1, 0x80000000,  0xffffffff, 2
//@ arg extremes = 5, 0xffffffffffffffff, 0
//@ expect extremes = 5, 0x0000000100000007, 0x8000000000000001
@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
  atomicStoreMin(&extremes.least, pairs[id]);
  atomicStoreMax(&extremes.most, pairs[id]);
}
