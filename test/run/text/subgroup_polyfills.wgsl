// A ballot has no bits beyond the invocations that voted, and a quad op takes vectors.
//@ requires subgroups
//@ run
//@ arg out = zeros:8
//@ expect out = 13, 0, 0, 0,  13, 0, 0, 0,  13, 0, 0, 0,  13, 0, 0, 0,
//@              2, 12, 3, 13,  3, 13, 3, 13,  0, 10, 3, 13,  1, 11, 3, 13
enable subgroups;

@group(0) @binding(0) var<storage, read_write> out: array<vec4u>;

@compute @workgroup_size(4)
fn main(@builtin(subgroup_invocation_id) lane: u32) {
  out[lane] = subgroupBallot(lane != 1);
  let own = vec2(lane, lane + 10);
  out[lane + 4] = vec4(quadSwapY(own), quadBroadcast(own, 3));
}
