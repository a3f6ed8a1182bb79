// The expected bits are those of the quotient or the root in double precision, rounded to a float.
//@ options -cl-fp32-correctly-rounded-divide-sqrt
//@ run global=10
//@ arg a = 0x3f800000, 0x3fffffff, 0x3f800001, 0x7f7fffff, 0x00800000,
//@   0x00000003, 0x4049c0de, 0x7f7fffff, 0x3f7fffff, 0x407fffff
//@ arg b = 0x40400000, 0x3f800001, 0x3fffffff, 0x7f000001, 0x40400000,
//@   0x40000000, 0xc2f6e979, 0x3f000000, 0x3f7ffffe, 0x3fb504f3
//@ arg quotients = zeros:10
//@ arg roots = zeros:10
//@ expect quotients = 0x3eaaaaab, 0x3ffffffd, 0x3f000002, 0x3ffffffd, 0x002aaaab,
//@   0x00000002, 0xbcd12de3, 0x7f800000, 0x3f800001, 0x403504f3
//@ expect roots = 0x3f800000, 0x3fb504f3, 0x3f800000, 0x5f7fffff, 0x20000000,
//@   0x1a9cc471, 0x3fe3438d, 0x5f7fffff, 0x3f7fffff, 0x3fffffff
kernel void k(global const float* a, global const float* b, global uint* quotients,
              global uint* roots) {
  const size_t i = get_global_id(0);
  float2 quotient = (float2)(1, a[i]);
  quotient /= b[i];
  quotients[i] = as_uint(quotient.y);
  roots[i] = as_uint(sqrt(a[i]));
}
