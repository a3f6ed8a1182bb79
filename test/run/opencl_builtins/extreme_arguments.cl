// Arguments for which some OpenCL driver's own builtin is wrong, or crashes its compiler.

//@ run directions
//@ arg v = inf, 2, -3, 0,  -inf, inf, inf, -inf
//@ expect v = 1, 0, 0, 0,  -0.5, 0.5, 0.5, -0.5 within ulp=4
kernel void directions(global float4* v) {
  v[0].xyz = normalize(v[0].xyz);
  v[1] = normalize(v[1]);
}

//@ run saturate
//@ arg x = nan, 1e30, -1e30
//@ arg out = 7*7
//@ expect out = 0, 0, 9223372036854775807, -9223372036854775808, 255, -32768, 2147483647
kernel void saturate(global const float* x, global long* out) {
  out[0] = convert_long_sat(x[0]);
  out[1] = convert_ulong_sat_rtp(x[0]);
  vstore2(convert_long2_sat(vload2(0, x + 1)), 0, out + 2);
  out[4] = convert_uchar_sat_rte(4.0e9f);
  out[5] = convert_short_sat_rtn(-3.0e20f);
  out[6] = convert_int_sat_rte(3.0e38f);
}

//@ run whole
//@ arg x = 2.5, 0, 0
//@ expect x = 2, 4e9, -1e30
kernel void whole(global float* x) {
  x[0] = rint(x[0]);
  x[1] = rint(4e9f);
  x[2] = rint(-1e30f);
}
