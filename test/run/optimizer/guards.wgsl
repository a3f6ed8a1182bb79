// An index that the shader has tested needs no clamp, but one that can still be out of range keeps
// its own. That stays true when -O2 has made the index a constant.
//@ variant O1
//@ variant O2 -O2
//@ variant O0 -O0
//@ skip webgpu it may treat an index out of range in another way
//@ golden msl

@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<storage> shorter: array<u32>;

//@ run tested
//@ arg data = 1, 2, 3
//@ arg shorter = 10, 20
//@ expect data = 11, 22, 23
@compute @workgroup_size(8)
fn tested(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&data) {
    return;
  }
  data[id.x] += shorter[id.x];
}

fn pick(table: array<u32, 4>, i: i32, divisor: u32) -> u32 {
  return table[i] / divisor;
}

//@ run in_loops
//@ arg data = 1, 2, 3
//@ expect data = 49, 4, 6
@compute @workgroup_size(1)
fn in_loops() {
  for (var i = 0u; i < arrayLength(&data); i++) {
    data[i] *= 2;
  }
  let table = array(5u, 7u, 11u, data[2] + 7);
  for (var i = -1; i < 3; i++) {
    if i < 4 {
      data[0] += pick(table, i, 0);
    }
  }
  var steps = array(0u, 11u);
  for (var i = 1; i <= 2; i++) {
    steps[0] += steps[i] * u32(i - 1);
  }
  data[0] += steps[0];
}
