@group(0) @binding(0) var<storage, read_write> out: array<vec2i>;

struct Pair { unused: f32, lanes: array<vec3i, 2> }

//@ run main
//@ arg out = zeros:2
//@ expect out = 1, 2,  3, 4
@compute @workgroup_size(1)
fn main() {
  var plain: vec4i;
  out[0] = plain.zx | vec2(1, 2);
  var nested: Pair;
  out[1] = vec2(3, 4) ^ nested.lanes[1].yx;
}
