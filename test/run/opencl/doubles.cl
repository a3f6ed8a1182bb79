// The expected values are the host's.
//@ requires fp64

//@ run doubles
//@ arg x = 1e300, 700.5, 1.0000001, -1.5, 3, 0x1.00200004p0
//@ arg narrow = 0.1
//@ arg near = zeros:6
//@ arg exact = zeros:8
//@ arg halves = zeros:2
//@ expect near = -0.81788191211590855, 1.6721859620674984e+304, 9.9999995058387044e-08,
//@     -17.0859375, -0.98279372324732905, 2.2090496998585438e-05 within ulp=4
//@ expect exact = 351, 0.33333336666666669, 1.7320508075688772, 0.010000000149011612,
//@     1.0000001192092896, 1, 9.2233720368547748e+18, -2
//@ expect halves = 0x3c01, 0x3c00
kernel void doubles(global const double* x, float narrow, global double* near, global double* exact,
                    global ushort* halves) {
  *near++ = sin(x[0]);
  *near++ = exp(x[1]);
  *near++ = log(x[2]);
  *near++ = pow(x[3], 7);
  *near++ = atan(x[3]);
  *near++ = erfc(x[4]);

  *exact++ = fmod(x[0], x[1]);
  *exact++ = x[2] / x[4];
  *exact++ = sqrt(x[4]);
  *exact++ = narrow * 0.1;  // The literal makes it a product of doubles.
  *exact++ = (float)x[2];
  *exact++ = convert_float_rtz(x[2]);
  *exact++ = convert_double_rtz(convert_long_sat(x[0]));
  *exact++ = rint((double8)(x[3])).s5;

  // Just above a tie, which rounding to float first would hide.
  vstore_half(x[5], 0, (global half*)halves);
  vstore_half((float)x[5], 1, (global half*)halves);
}
