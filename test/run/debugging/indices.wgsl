// Each kind of index is reported at its line.
//@ options --sanitize
@group(0) @binding(0) var<storage, read_write> data: array<i32>;

//@ run past_buffer workgroups=2
//@ arg data = 0*7
@compute @workgroup_size(4) fn past_buffer(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] = i32(id.x);  //@ fault index 7 is out of range: the array's length is 7
}

fn pick(table: ptr<function, array<i32, 3>>, index: i32) -> i32 {
  //@ run in_callee
  //@ arg data = -1
  return table[index];  //@ fault index -1 is out of range: the array's length is 3
}
@compute @workgroup_size(1) fn in_callee() {
  var table = array(1, 2, 3);
  data[0] = pick(&table, data[0]);
}

//@ run lane
//@ arg data = 2
@compute @workgroup_size(1) fn lane() {
  let pair = vec2(data[0], 5);
  data[0] = pair[data[0]];  //@ fault index 2 is out of range: the vector has 2 components
}
