// Arithmetic with a constant zero keeps NaNs and the signs of zeros, however the zero gets there.

//@ run floats
//@ arg in = inf, 0x80000000, -2, 0
//@ arg out = zeros:13
//@ expect out = nan, 0x00000000, 0x80000000, nan, nan, 0x00000000, 0x00000000, nan, nan, nan, nan,
//@     -inf, 0x80000000
float scaled(float x, float factor) { return x * factor; }

kernel void floats(global const float* in, global float* out) {
  out[0] = in[0] * 0.0f;
  out[1] = in[1] + 0.0f;
  out[2] = 0.0f * in[2];
  out[3] = 0.0f / in[3];
  out[4] = scaled(in[0], 0.0f);
  float sum = 0;
  for (int i = 1; i < 2; ++i) sum += in[i];
  out[5] = sum;
  out[6] = 0.0f - in[3];
  out[7] = in[0] - in[0];
  out[8] = dot((float2)(in[0], 1), (float2)(0, 1));
  out[9] = mad(in[0], 0.0f, 1.0f);
  for (int i = 0; i < 1; ++i) out[10 + i] = in[0] * (float)i;
  out[11] = in[2] / 0.0f;
  out[12] = 0.0f / in[2];
}

//@ run difference
//@ arg x = nan
//@ expect x = nan
kernel void difference(global float* x) { *x = *x - *x; }
