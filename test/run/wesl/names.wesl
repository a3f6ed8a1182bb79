// Every module keeps its own names, and two ways to a variable reach the same one.
//@ run
//@ arg data = 7*6
//@ expect data = 114, 5, 1, 10, 20, 106

import package::modules::{double::apply as twice, clip};
import counter::next;

@group(0) @binding(0) var<storage, read_write> data: array<u32, 6>;
var<private> state = 1u;

fn apply() -> u32 { return state; }

@compute @workgroup_size(1)
fn main() {
  let double_apply = twice(data[0]);
  let clip_apply = clip::apply(data[1]);
  data[0] = double_apply;
  data[1] = clip_apply;
  data[2] = apply();
  data[3] = next();
  data[4] = clip::draw();
  super::modules::double::state += 4;
  data[5] = twice(state);
}
