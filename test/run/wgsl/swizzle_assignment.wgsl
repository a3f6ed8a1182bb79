requires swizzle_assignment;

@group(0) @binding(0) var<storage, read_write> out: array<vec4i>;
@group(0) @binding(1) var<uniform> index: vec2u;

var<private> kept: array<vec4i, 2>;
var<workgroup> shared_vector: vec4i;

//@ run forms
//@ arg out = 1, 2, 3, 4,  1, 2, 3, 4,  1, 2, 3, 4,  1, 2, 3, 4,  1, 2, 3, 4,  1, 2, 3, 4
//@ expect out = 20, 2, 10, 4,  3, 1, 2, 4,  4, 1, 2, 3,  1, 8, 3, 7,  1, 9, 4, 4,  3, 2, 3, 12
@compute @workgroup_size(1)
fn forms() {
  out[0].zx = vec2(10, 20);
  out[1].yzx = out[1].xyz;
  out[2].gbar = out[2];
  out[3].wzy.xz = vec2(7, 8);
  out[4].zzy.z = 9;
  out[4].wz.y++;
  let p = &out[5];
  p.wx *= 3;
}

//@ run spaces
//@ arg out = 0, 0, 0, 0,  0, 0, 0, 0,  0, 0, 0, 0,  0, 0, 0, 0
//@ expect out = 0, 6, 0, 5,  2, 0, 1, 0,  0, 1, 1, 0,  5, 4, 0, 6
@compute @workgroup_size(1)
fn spaces() {
  shared_vector.wy = vec2(5, 6);
  out[0] = shared_vector;
  kept[1].zx |= vec2(1, 2);
  out[1] = kept[1];
  var flags: vec4<bool>;
  flags.zy = vec2(true);
  out[2] = vec4i(flags);
  var matrix: mat2x4f;
  matrix[1].yxw = vec3(4, 5, 6);
  out[3] = vec4i(matrix[1]);
}

// An index that is out of the swizzle's range is clamped to it, so x and z stay as they are.
//@ run indexed
//@ arg out = 1, 2, 3, 4,  1, 2, 3, 4,  1, 2, 3, 4
//@ arg index = 0, 2
//@ expect out = 1, 2, 3, 50,  1, 60, 3, 4,  3, 2, 3, 4
@compute @workgroup_size(1)
fn indexed() {
  out[0].wy[index.x] = 50;
  out[1].wy[index.y] = 60;
  out[2].x = out[2].wyz[index.y];
}

fn first() -> u32 {
  kept[0] += vec4(1, 2, 3, 4);
  return 0;
}

fn second() -> vec2i {
  kept[0].x = 100;
  kept[0].z = 300;
  return vec2(10, 20);
}

// The left side is evaluated once, and first. A compound assignment reads its components before the
// right side runs. What the right side does to the other components stays.
//@ run order
//@ arg out = 0, 0, 0, 0,  0, 0, 0, 0,  0, 0, 0, 0
//@ expect out = 20, 10, 300, 4,  21, 12, 300, 4,  4, 0, 0, 0
@compute @workgroup_size(1)
fn order() {
  kept[first()].yx = second();
  out[0] = kept[0];
  kept[0] = vec4i();
  kept[first()].yx += second();
  out[1] = kept[0];
  // An indexed swizzle is a reference, so it is read after its index is evaluated.
  kept[0] = vec4i();
  out[2].x = kept[0].wz[first()];
}
