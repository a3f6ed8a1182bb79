enable refract_debug;

struct Hit { place: vec2f, steps: array<i32, 2>, is_near: bool }

//@ run
//@ prints print.wgsl:16 (0, 0, 0): i % 2 = 0, hit = {place = (0.5, 0), steps = [-1, 2], is_near = 1}
//@ prints print.wgsl:16 (1, 0, 0): i % 2 = 1, hit = {place = (0.5, 1), steps = [-1, 2], is_near = 0}
//@ prints print.wgsl:18 (1, 0, 0)

//@ run workgroups=2,2
//@ options --print-at 2,1
//@ prints print.wgsl:16 (2, 1, 0): i % 2 = 0, hit = {place = (0.5, 0), steps = [-1, 2], is_near = 1}

@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  let hit = Hit(vec2(0.5, f32(i)), array(-1, 2), i == 0);
  print(i %
        2, hit);
  if i == 1 { print(); }
  workgroupBarrier();
}
