// What HLSL says in its own way: literals with no width, lists in braces, functions that it lacks,
// and names that it reserves.

//@ golden hlsl
//@ run
//@ arg numbers = 31, -7, 1
//@ arg floats = 0.25, -12, 0, 0
//@ arg out = zeros:7
//@ expect out = -1, -1, 13, 30, 4, 30, -1
//@ expect floats = 0x1p126, -0.75, 0.2474665, 0.2554128 within rel=1e-5

struct Texture2D {
  row_major: i32,
  dword2: array<i32, 2>,
}

@group(0) @binding(0) var<storage> numbers: array<i32, 3>;
@group(0) @binding(1) var<storage, read_write> floats: vec4f;
@group(0) @binding(2) var<storage, read_write> out: array<i32, 7>;

fn mul(cbuffer: Texture2D, linear: ptr<function, i32>) {
  *linear = cbuffer.row_major + cbuffer.dword2[numbers[2]];
}

@compute @workgroup_size(1)
fn lerp() {
  out[0] = (1i << u32(numbers[0])) >> 31;
  out[1] = numbers[1] % 3;
  var sample = 0;
  mul(Texture2D(numbers[1], array(10, 20)), &sample);
  out[2] = sample;
  mul(Texture2D(10, array(0, 20)), &sample);
  out[3] = sample;
  let split = frexp(floats.y);
  out[4] = split.exp;
  out[5] = countOneBits(numbers[1]);
  out[6] = firstLeadingBit(-numbers[2]);
  floats = vec4(ldexp(floats.x, numbers[0] + 97), split.fract, asinh(floats.x), atanh(floats.x));
}
