// The default rounding of halves, for which text output uses the target's own conversion. The inputs
// are ties, subnormals and overflows.

//@ run round_trip global=12
//@ arg in = 0x1.002p+0, 0x1.006p+0, 0x1.002002p+0, 0x1p-24,
//@   0x1p-25, 0x1.8p-24, 0x1.ffcp-15, 65519,
//@   65520, -1e10, -0.0, inf
//@ arg bits = zeros:12
//@ arg back = zeros:12
//@ expect bits = 0x3c00, 0x3c02, 0x3c01, 0x0001, 0x0000, 0x0002, 0x0400, 0x7bff, 0x7c00, 0xfc00,
//@   0x8000, 0x7c00
//@ expect back = 0x3f800000, 0x3f804000, 0x3f802000, 0x33800000, 0x00000000, 0x34000000,
//@   0x38800000, 0x477fe000, 0x7f800000, 0xff800000, 0x80000000, 0x7f800000
kernel void round_trip(global const float* in, global ushort* bits, global float* back) {
  const size_t i = get_global_id(0);
  vstore_half(in[i], i, (global half*)bits);
  back[i] = vload_half(i, (global half*)bits);
}

//@ run not_a_number
//@ arg x = nan
//@ expect x = nan
kernel void not_a_number(global float* x) {
  ushort bits;
  vstore_half(*x, 0, (half*)&bits);
  *x = vload_half(0, (half*)&bits);
}
