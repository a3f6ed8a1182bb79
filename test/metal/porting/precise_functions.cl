// Each builtin that becomes a call of Metal's. The expected values are Python's, in double.
//@ options --msl-precise-functions
//@ run
//@ arg x = 0.375
//@ arg z = 2.5
//@ arg y = zeros:33
//@ expect y = 1.18639955, 0.841019322, 0.384396774, 0.366724604, 0.35877067, 0.39422868, 0.930507622,
//@     1.07114035, 0.382683432, 1.45499141, 2.37137371, 1.29683955, -0.980829253, -0.425968732,
//@     -1.4150375, 0.366272529, 0.383851068, 0.923879533, 0.393626576, 0.358357398, 2.41421356,
//@     0.148889948, 2.125, 0.25, 0.0861148738, 1.41002724, 1.45499141, 0.598472144,
//@     -0.801143616, -0.980829253, 0.916290732, 0.404116909, 12.182494 within ulp=16

kernel void maths(float x, float z, global float* y) {
  *y++ = acos(x);
  *y++ = acosh(x + 1);
  *y++ = asin(x);
  *y++ = asinh(x);
  *y++ = atan(x);
  *y++ = atanh(x);
  *y++ = cos(x);
  *y++ = cosh(x);
  *y++ = cospi(x);
  *y++ = exp(x);
  *y++ = exp10(x);
  *y++ = exp2(x);
  *y++ = log(x);
  *y++ = log10(x);
  *y++ = log2(x);
  *y++ = sin(x);
  *y++ = sinh(x);
  *y++ = sinpi(x);
  *y++ = tan(x);
  *y++ = tanh(x);
  *y++ = tanpi(x);
  *y++ = atan2(x, z);
  *y++ = fdim(z, x);
  *y++ = fmod(z, x);
  *y++ = pow(x, z);
  *y++ = powr(z, x);
  *y++ = half_exp(x);
  *y = sincos(z, y + 1);
  vstore2(log((float2)(x, z)), 1, y);

  // Metal has no erf and no vectors of 8 lanes, so these two still use our library.
  y[4] = erf(x);
  y[5] = exp((float8)((float4)(x), (float4)(z))).s7;
}
