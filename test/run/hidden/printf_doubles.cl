//@ requires fp64
//@ run
//@ arg d = 0.1
//@ prints 0.10000000000000001 0.10000000149011612 1e+300 0.100,-0.200
kernel void doubles(double d) {
  printf("%.17g %.17g %g %.3v2lf\n", d, (float)d, 1e300, (double2)(d, -2 * d));
}
