// The host gives 12 bytes, though the targets' own three-lane vectors take 16.
//@ run
//@ arg lanes = 1, 20, 300
//@ arg out = 2, 0, 0
//@ expect out = 300, 321, 301

var<immediate> lanes: vec3u;
@group(0) @binding(0) var<storage, read_write> out: vec3u;

fn sum(p: ptr<immediate, vec3u>) -> u32 { return dot(*p, vec3(1)); }

@compute @workgroup_size(1)
fn main() {
  out = vec3(lanes[out.x], sum(&lanes), (lanes.zy + lanes.xy).x);
}
