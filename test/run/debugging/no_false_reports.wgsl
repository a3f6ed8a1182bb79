// Correct programs that look like faults.
//@ options --sanitize
//@ run workgroups=2
//@ arg real = 6, 0, inf, 3
//@ arg out = 0*10
//@ expect out = 3, 0, 0, 2, 0, 0, 0, 0, 1, 8
@group(0) @binding(0) var<storage> real: array<f32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
var<workgroup> zeros: array<u32, 4>;
var<workgroup> count: atomic<u32>;

@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) {
  // What `select` or a branch throws away is no fault, and nor is an infinity that was given.
  let x = select(0.0, real[id.x], id.x < 4);
  let ratio = 6 / x;
  var result = zeros[id.x % 4];
  if x != 0 && id.x != 2 { result = u32(ratio); }
  result += u32(select(0, 12 / i32(id.x), id.x == 100)) + 2 * u32(id.x == 0 && real[2] + 1 > 0);
  out[id.x] = result;
  out[8] = 1;  // Every invocation writes the same value.
  atomicAdd(&count, 2);
  out[9] = workgroupUniformLoad(&count);
}
