// A guard goes only where it is proved needless. An index that wraps must still find the last
// element, and workgroup memory that is not wholly overwritten must still start as zeros.
//@ variant O1
//@ variant O0 -O0
//@ skip webgpu it may treat an index out of range in another way

@group(0) @binding(0) var<storage, read_write> out: array<vec4u>;
@group(0) @binding(1) var<uniform> limits: vec4u;
var<workgroup> table: array<u32, 4>;
var<workgroup> longer: array<u32, 6>;
var<workgroup> rows: array<array<u32, 4>, 2>;
var<workgroup> total: u32;

fn look_up(id: vec2u, offset: u32) -> u32 {
  return table[id.x + offset];
}

//@ run indices
//@ arg out = zeros:8
//@ arg limits = 2, 4294967295, 0, 0
//@ expect out = 0, 0, 12, 13,  0, 13, 11, 13,  10, 10, 10, 13,  11, 11, 13, 13,  11, 10, 23, 0,  12, 12, 24, 0,  13, 13, 25, 0,  13, 13, 26, 0
@compute @workgroup_size(4)
fn indices(@builtin(local_invocation_id) id: vec3u) {
  table[id.x] = 10 + id.x;
  workgroupBarrier();
  var found = vec4(0, 0, table[2 - id.x], table[i32(limits.y) >> 31]);
  if id.x >= limits.x { found.x = table[id.x - limits.x]; }
  if id.x > 0 { found.y = table[id.x - 2]; }
  out[id.x] = found;

  var signed = 0u;
  if i32(id.x) >= i32(limits.y) { signed = table[i32(id.x) - i32(limits.y)]; }
  out[4 + id.x] = vec4(signed, table[id.x << 1], look_up(id.xy, 0) + look_up(id.xy, 3),
                       u32(id.x < 2 && limits[id.x * 2] == 1));
}

// Each workgroup leaves sevens behind, which a later one would see if it were not given zeros.
//@ run zeros workgroups=16
//@ arg out = zeros:16
//@ expect out = 1*64
@compute @workgroup_size(4)
fn zeros(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
  longer[i] = 1;
  if i == 0 { table[i] = 1; }
  if i == 0 && group.x > 99 { total = 5; }
  workgroupBarrier();
  if i == 0 {
    out[group.x] = 1 + vec4(longer[5], table[3], rows[0][1] + rows[1][3], total);
  }
  workgroupBarrier();
  longer[i + 2] = 7;
  table[i] = 7;
  rows[0][i] = 7;
  rows[1][i] = 7;
  if i == 0 { total = 7; }
}
