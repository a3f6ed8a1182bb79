// Either access of a race may come first, so each of its lines expects only words that both of
// the messages have.
//@ options --sanitize
@group(0) @binding(0) var<storage, read_write> out: array<u32>;
var<workgroup> tile: array<u32, 16>;

//@ run missing_barrier
//@ arg out = 0*16
@compute @workgroup_size(16) fn missing_barrier(@builtin(local_invocation_index) i: u32) {
  tile[i] = i;            //@ fault this write
  out[i] = tile[15 - i];  //@ fault this read
}

// A barrier orders nothing between workgroups.
//@ run across_workgroups workgroups=2
//@ arg out = 0*2
@compute @workgroup_size(1) fn across_workgroups(@builtin(workgroup_id) id: vec3u) {
  if id.x == 0 { out[0] = 1; }  //@ fault this write
  storageBarrier();
  if id.x == 1 { out[0] = 2; }  //@ fault this write
}

//@ run wrong_barrier
//@ arg out = 0*3
@compute @workgroup_size(2) fn wrong_barrier(@builtin(local_invocation_index) i: u32) {
  if i == 0 { out[0] = 1; }  //@ fault this write
  workgroupBarrier();
  if i == 1 { out[1] = out[0]; }  //@ fault this read
}

//@ run unwritten
//@ options --no-workgroup-zeroing
//@ arg out = 0*8
@compute @workgroup_size(8) fn unwritten(@builtin(local_invocation_index) i: u32) {
  tile[i] = i;
  workgroupBarrier();
  out[i] = tile[i + 1];  //@ fault never written, at byte 32 of 'tile'
}
