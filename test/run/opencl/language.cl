// What Clang parses and leaves to its user. The expected values are the untranslated kernel's on
// PoCL.
//@ options -cl-std=CL1.2

#if __OPENCL_VERSION__ < __OPENCL_C_VERSION__ || !__ENDIAN_LITTLE__
#error The version macros are wrong.
#endif

enum Color { kRed = -1, kGreen = 3, kBlue };

int __attribute__((overloadable)) kind(int x) { return 1; }
int __attribute__((overloadable)) kind(float2 x) { return 2; }
static inline int twice(int* counter) { return (*counter)++ * 2; }
bool is_odd(long x) { return x & 1; }

typedef struct {
  int items[3];
} Triple;
Triple triple(int x) { return (Triple){{x, x + 1, x + 2}}; }

//@ run expressions
//@ arg in = 0, 1, 2, -7, 0x80000000
//@ arg out = zeros:15
//@ expect out = 63, 7, 12, -1, 2, -5, 11, 10, 249925, 111, 2147483643, 160, 36, 4, 4
kernel void expressions(global const int* in, global int* out) {
  int counter = in[1];
  __typeof__(counter) table[4] = {0};
  table[twice(&counter)] += 5;
  table[counter++]++;
  *out++ = table[2] * 10 + counter;
  *out++ = ({
    int doubled = twice(&counter);
    doubled + 1;
  }) ?: 9;
  *out++ = kind(counter) * 10 + kind((float2)counter);
  *out++ = (enum Color)in[2] < kBlue ? kRed : kGreen;
  *out++ = is_odd(in[3]) + is_odd(in[2]) + (bool)0.25f;
  *out++ = triple(in[3]).items[in[2]];
  Triple a, b;
  *out++ = (a = b = in[0] ? triple(1) : triple(5)).items[1] + b.items[0];
  *out++ = 2[in] + sizeof(counter++) + counter;
  uchar byte = 240;
  short half_word = -300;
  byte += 10.7f;
  half_word >>= 34;
  *out++ = byte * 1000 + half_word;
  byte /= in[3];
  *out++ = byte + (-byte >> 1) + (~byte < 0);
  *out++ = (uint)in[4] % in[3] + in[4] % 7 + in[3] / 2;
  *out++ = (1L << in[3] >> 50) + (1 << in[3] >> 20);
  *out++ = __builtin_expect(in[1], 0) + __builtin_popcount(7) + __alignof__(long3);
  volatile int kept = in[2];
  kept += kept;
  *out++ = ((void)0, kept);
  *out++ = _Generic(kept + 1.0f, float: kept, default: 0);
}
