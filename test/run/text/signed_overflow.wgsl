// Signed arithmetic wraps. Where it is undefined, an optimizer answers each comparison wrongly.
//@ run
//@ arg v = 2147483647, -2147483648, -7, 2
//@ arg out = zeros:11
//@ expect out = 0, 0, 0, 1, 1, -2, -1, -3, -2147483648, 2, 3

@group(0) @binding(0) var<storage> v: vec4i;
@group(0) @binding(1) var<storage, read_write> out: array<i32>;

@compute @workgroup_size(1)
fn main() {
  let most = v.x;
  let least = v.y;
  out[0] = i32(most + 1 > most);
  out[1] = i32(least - 1 < least);
  out[2] = i32(most * 2 / 2 == most);
  out[3] = i32(-least < 0);
  out[4] = i32(abs(least) < 0);
  out[5] = most << 1;
  out[6] = v.z % v.w;
  out[7] = v.z / v.w;
  out[8] = (v + 1).x;
  out[9] = dot(v.xx, v.xx);

  var steps = 0;
  for (var i = most - 2; i > 0; i++) { steps++; }
  out[10] = steps;
}
