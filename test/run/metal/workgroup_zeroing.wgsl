// Workgroup memory starts as zeros in every workgroup. Metal's starts as garbage.
//@ run workgroups=2
//@ arg out = 1*8
//@ expect out = 0*8

@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> cells: array<u32, 9>;
var<workgroup> counter: atomic<u32>;
var<workgroup> basis: mat2x2f;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) i: u32, @builtin(global_invocation_id) id: vec3u) {
  out[id.x] = cells[8 - i] | atomicLoad(&counter) | bitcast<u32>(basis[1].y);
  workgroupBarrier();
  cells[8 - i] = 5;
}
