// An `overloadable` function joins the builtins of its name. A plain one hides those with as many
// parameters, but only from there on.

//@ run overloads
//@ arg in = 3, 5
//@ arg out = zeros:14
//@ expect out = 18, 77, 35, 8, 99, 5, 3, 53, 4, 5, 77, 8, 53, 4
#define OVERLOAD __attribute__((overloadable))
typedef struct { int re, im; } Complex;

// A long would hold an int, but the builtin fits better.
OVERLOAD long mad24(long a, long b, long c) { return 77; }

OVERLOAD Complex fabs(Complex z) { return (Complex){fabs((float)z.re), fabs((float)z.im)}; }

// Each replaces the one builtin that has its parameters.
static OVERLOAD int hadd(int a, int b) { return a + b; }
static OVERLOAD uint hadd(uint a, uint b) { return 99; }

int builtin_min(int a, int b) { return min(a, b); }
static int min(int a, int b) { return a + b * 10; }

int shadowed(int a, int b) {
  const int greater = max(a, b);
  {
    const int max = greater - 1;
    a = max;
  }
  return max(a, 0);
}

int beside_a_tag(long a) {
  struct mad24 { int member; };
  return mad24(a, a, a);
}

OVERLOAD char abs(bool b) { return b; }
constant int kSizeOfAbs = sizeof abs(1L);

int clamp(int x) { return x * 10; }

OVERLOAD uint popcount(uint);

kernel void overloads(global const int* in, global int* out) {
  const int a = in[0], b = in[1];
  *out++ = mad24(a, b, a);
  *out++ = mad24((long)a, (long)b, (long)a);
  const Complex z = fabs((Complex){-a, -b});
  *out++ = z.re * 10 + z.im;
  *out++ = hadd(a, b);
  *out++ = hadd((uint)a, (uint)b);
  *out++ = hadd((short)b, (short)b);
  *out++ = builtin_min(a, b);
  *out++ = min((short)a, (short)b);
  *out++ = shadowed(a, b);
  *out++ = (max)(a, b);
  *out++ = beside_a_tag(a);
  *out++ = kSizeOfAbs;
  *out++ = clamp(b) + clamp(b, 0, a);
  *out++ = popcount((uint)(a * b));
}
