// A bool is smaller in C than in WGSL, so C leaves a gap after it. For the sake of NVIDIA's OpenCL,
// bools in memory are then words. One table also holds a three-lane vector.

//@ run
//@ arg data = 1, 2, 3, 4, 5, 6, 0*4
//@ expect data = 1, 2, 3, 4, 5, 6, 1234, 16, 101, 58
//@ run
//@ options --workarounds +struct_gaps,+three_lane_constants
//@ arg data = 1, 2, 3, 4, 5, 6, 0*4
//@ expect data = 1, 2, 3, 4, 5, 6, 1234, 16, 101, 58
struct Inner {
  pair: vec2u,
  last: u32,
}

struct Record {
  found: bool,
  inner: array<Inner, 2>,
  sides: vec2<bool>,
}

struct Row {
  signs: vec3<bool>,
  on: bool,
  values: vec3u,
  last: u32,
}

const rows = array(Row(vec3(false), false, vec3(1, 2, 3), 4), Row(vec3(true, false, true), true, vec3(5, 6, 7), 8));

@group(0) @binding(0) var<storage, read_write> data: array<u32>;
var<workgroup> kept: Record;

fn flip(flag: ptr<function, bool>) -> bool {
  *flag = !*flag;
  return *flag;
}

@compute @workgroup_size(1)
fn main() {
  let one = data[0];
  var record = Record(one == 0, array(Inner(vec2(data[0], data[1]), data[2]), Inner(vec2(data[3], data[4]), data[5])), vec2(false, one == 1));
  record.inner[one].last += 10;
  record.sides[one - 1] = flip(&record.found);
  kept = record;
  let copy = kept;
  let inner = copy.inner;
  data[6] = inner[0].pair.x * 1000 + inner[0].pair.y * 100 + inner[0].last * 10 + inner[one].pair.x;
  data[7] = select(0, inner[one].last, copy.found && all(copy.sides));
  data[8] = dot(vec3u(rows[one].signs), vec3(100, 10, 1));
  data[9] = select(0, rows[one].values.x * 10 + rows[one].last, rows[one].on);
}
