enable wgpu_int64;
//@ requires int64

struct Inputs { tag: u32, big: u64, lowest: i64, minus_one: i64, zero: u64, count: u32, real: f32 }
@group(0) @binding(0) var<storage> in: Inputs;
@group(0) @binding(1) var<storage, read_write> u: array<u64, 12>;
@group(0) @binding(2) var<storage, read_write> i: array<i64, 8>;
var<workgroup> zeroed: vec3<u64>;

const kTop = 0x8000000000000000lu;
const_assert kTop >> 63 == 1 && kTop / 2 == 1lu << 62 && kTop + kTop == 0 && kTop > 1;
const_assert 0x7fffffffffffffffli + 1 < 0 && u32(0x100000005li) == 5 && -8li >> 1 == -4;

//@ run
//@ arg in = 1, 0xfffffffe00000003, -9223372036854775808, -1, 0, 68, 1e30
//@ arg u = 7*12
//@ arg i = 7*8
//@ expect u = 0xfffffffc00000006, 0xfffffff400000009, 0xfffffffe00000003, 0, 0x0fffffffe0000000,
//@   0xffffffe000000030, 0xffffff0000000000, 0x00000003fffffffe, 0xfffffffe00000004,
//@   0x8000000000000000, 0xffffffffffffffff, 0
//@ expect i = -9223372036854775808, 0, 9223372036854775807, -9223372036854775808,
//@   -576460752303423488, -9223372036854775808, -3, -2
@compute @workgroup_size(1)
fn main() {
  u[0] = in.big + in.big;
  u[1] = in.big * in.big;
  u[2] = in.big / in.zero;
  u[3] = in.big % in.zero;
  u[4] = in.big >> in.count;  // The count is taken modulo 64.
  u[5] = in.big << in.count;
  u[6] = u64(in.real);
  u[7] = bitcast<u64>(bitcast<vec2u>(in.big).yx);
  var counter = in.big;
  counter++;
  u[8] = counter;
  u[9] = min(in.big, kTop);
  u[10] = u64(i32(in.minus_one));
  u[11] = zeroed.z;

  i[0] = in.lowest / in.minus_one;
  i[1] = in.lowest % in.minus_one;
  i[2] = in.lowest + in.minus_one;
  i[3] = abs(in.lowest);
  i[4] = in.lowest >> in.count;
  i[5] = i64(-in.real);
  i[6] = dot(vec2(in.minus_one), vec2(1, 2));
  i[7] = sign(in.lowest) + clamp(in.lowest, -1, 5);
}
