// OpenCL C has neither vectors of bools nor matrices.
//@ run
//@ arg v = 1, 2, 3, 4
//@ arg m = 1..6
//@ arg out = zeros:6
//@ expect m = 2, 4, 6, 8, 10, 12
//@ expect out = 0, 0, 1, 1,  1, 0, 0, 1,  1, -2, -3, 4,  1, 0, 1, 1,  9, 12, 15, 5,  14, 32, 3, 1

@group(0) @binding(0) var<uniform> v: vec4f;
@group(0) @binding(1) var<storage, read_write> m: mat2x3f;
@group(0) @binding(2) var<storage, read_write> out: array<vec4f>;
struct Flags { on: bool, lanes: vec3<bool>, weight: f32 }
var<workgroup> flags: Flags;
var<workgroup> shared_matrix: mat2x3f;

@compute @workgroup_size(1)
fn main() {
  let one = u32(v.x);
  var mask = v > vec4f(2);
  out[0] = vec4f(mask);
  mask[one + 1] = false;
  mask.x = mask[one + 2];
  out[1] = vec4f(mask);
  out[2] = select(-v, v, mask);
  flags = Flags(any(mask), !mask.xyz | vec3(all(mask)), 2);
  out[3] = vec4f(vec4(flags.on, flags.lanes.x, flags.lanes[one], vec2<bool>(v.xy).y == mask.w));

  shared_matrix = m;
  out[4] = vec4(shared_matrix * v.xy, m[one][one]);
  out[5] = vec4(v.xyz * m, transpose(m)[one + 1].x, clamp(v.w, v.x, v.x));
  m += shared_matrix;
}
