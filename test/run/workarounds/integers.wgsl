//@ options --workarounds +all

//@ run leading_bits
//@ arg floats = -3.5, -1, -16, -17, 0, 6
//@ arg out = zeros:6
//@ expect out = 1, -1, 3, 4, -1, 2

//@ run overflow
//@ arg in = 2147483647, -2147483648
//@ arg out = zeros:7
//@ expect out = 0, 0, -2147483648, -2, -2, 1, 1

//@ run zeros
//@ arg in = 0, -1
//@ arg out = zeros:4
//@ expect out = 1, 0, 1, 0

//@ run switches
//@ arg in = -1, 5, 2147483647, -2147483648, 1, 2
//@ arg out = zeros:6
//@ expect out = 10, 20, 20, 30, 30, 30

//@ run atomic_stores
//@ arg in = 41
//@ arg out = 0
//@ expect out = 42

@group(0) @binding(0) var<storage> floats: array<f32>;
@group(0) @binding(1) var<storage> in: array<i32>;
@group(0) @binding(2) var<storage, read_write> out: array<i32>;
var<workgroup> counter: atomic<i32>;

@compute @workgroup_size(6)
fn leading_bits(@builtin(local_invocation_index) i: u32) {
  out[i] = firstLeadingBit(i32(floats[i]));
}

@compute @workgroup_size(1)
fn overflow() {
  out[0] = i32(in[0] + 1 > in[0]);
  out[1] = i32(in[1] - 1 < in[1]);
  out[2] = -in[1];
  out[3] = in[0] * 2;
  out[4] = in[0] << 1;
  out[5] = i32(abs(in[1]) < 0);
  out[6] = dot(vec2(in[0], in[1]), vec2(in[0], 2));
}

@compute @workgroup_size(2)
fn zeros(@builtin(local_invocation_index) i: u32) {
  out[i] = i32(u32(in[i]) == 0);
  out[2 + i] = i32(all(vec2u() == vec2(u32(in[i]), 0)));
}

@compute @workgroup_size(6)
fn switches(@builtin(local_invocation_index) i: u32) {
  switch in[i] {
    case -1 { out[i] = 10; }
    case -2147483648, default { out[i] = 30; }
    case 5, 2147483647 { out[i] = 20; }
  }
}

@compute @workgroup_size(1)
fn atomic_stores() {
  atomicStore(&counter, in[0]);
  atomicAdd(&counter, 1);
  out[0] = atomicLoad(&counter);
}
