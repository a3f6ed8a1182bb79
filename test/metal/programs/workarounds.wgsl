// What the workarounds rewrite keeps its meaning.
enable f16;
enable subgroups;
@group(0) @binding(0) var<storage, read_write> u: array<u32, 4>;
@group(0) @binding(1) var<storage, read_write> f: array<f32, 4>;

//@ run switch_return
//@ arg u = 1, 2, 3, 0
//@ expect u = 10, 21, 30, 0
fn pick(x: u32) -> u32 {
  switch x {
    case 1: { return 10; }
    case 2: {}
    default: { return 30; }
  }
  switch x {
    default: { return 21; }
  }
}
@compute @workgroup_size(3)
fn switch_return(@builtin(local_invocation_index) i: u32) { u[i] = pick(u[i]); }

//@ run u32_division
//@ arg u = 65540, 100, 7, 0
//@ expect u = 2, 14, 2, 25
@compute @workgroup_size(1)
fn u32_division() {
  let pair = vec2(u[1], u[2]) / vec2(u[2], 3);
  u = array(((u[0] * u[0]) >> 16) % 3, pair.x, pair.y, u[1] / 4);
}

//@ run bools
//@ arg u = 0, 0, 0, 0
//@ expect u = 3, 6, 10, 2
struct Votes { lanes: vec4<bool>, done: array<bool, 2> }
var<workgroup> votes: Votes;
fn vote(to: ptr<workgroup, vec4<bool>>, lane: u32) { (*to)[lane] = true; }
@compute @workgroup_size(4)
fn bools(@builtin(local_invocation_index) i: u32) {
  if i == 0 {
    vote(&votes.lanes, u[0] + 1);
    votes.done = array(u[1] != 0, u[1] == 0);
  }
  var own = workgroupUniformLoad(&votes);
  own.lanes[(i + u32(i != 0)) % 4] = own.done[1] && i != 3;
  u[i] = dot(vec4u(own.lanes), vec4u(1, 2, 4, 8));
}

//@ run floats
//@ arg f = 1, 0.5, 20, 7
//@ expect f = -2.5, 0.4621, 1, 4 within abs=0.001
const halves = array(vec3h(1, 2, 3), vec3h(4, -2.5, 6));
@compute @workgroup_size(1)
fn floats() {
  let limits = tanh(vec2h(vec2(f[1], f[2])));
  let row = halves[u32(f[0])];
  f = array(f32(row.y), f32(limits.x), f32(limits.y), clamp(f[3], 1, 4));
}

//@ run nested_extremes
//@ arg u = 5, 3, 8, 4
//@ expect u = 3*4
@compute @workgroup_size(4)
fn nested_extremes(@builtin(local_invocation_index) i: u32) {
  u[i] = subgroupMax(subgroupMin(u[i]));
}
