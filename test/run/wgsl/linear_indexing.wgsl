// A grid of 4 x 2 x 2 invocations, in workgroups of 2 x 2 x 1.
//@ run workgroups=2,1,2
//@ arg groups = 9*16
//@ arg places = 0*16
//@ expect groups = (0, 0, 1, 1)*2, (2, 2, 3, 3)*2
//@ expect places = 0..3, 10..13, 100..103, 110..113

struct Ids {
  @builtin(global_invocation_id) place: vec3u,
  @builtin(workgroup_index) group: u32,
}

@group(0) @binding(0) var<storage, read_write> groups: array<u32>;
@group(0) @binding(1) var<storage, read_write> places: array<u32>;

@compute @workgroup_size(2, 2)
fn main(@builtin(global_invocation_index) index: u32, ids: Ids) {
  groups[index] = ids.group;
  places[index] = dot(ids.place, vec3(1, 10, 100));
}
