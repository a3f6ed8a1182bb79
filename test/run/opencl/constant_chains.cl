// Constants that copy each other keep their values, whatever their types.

//@ run chains
//@ arg in = 7, 3
//@ arg out = zeros:7
//@ expect out = 37, 3, 73, 14, 3, 21, 12
typedef struct { int x, y; } Pair;

constant const int kFirst = 2;
constant const int kSecond = kFirst;

kernel void chains(global int* in, global int* out) {
  const int a = in[0], b = in[1];
  const int low = a < b ? a : b, high = a < b ? b : a;
  out[0] = low * 10 + high;

  global int* const start = in;
  global int* const next = a ? start + 1 : start;
  out[1] = *next;

  const Pair pair = {a, b};
  const Pair copies[2] = {pair, b ? pair : (Pair){0, 0}};
  out[2] = copies[1].x * 10 + copies[0].y;

  const int2 both = (int2)(low, high);
  const int2 doubled = both + both;
  out[3] = doubled.y;

  const int length = kSecond;
  const int longer = length + 1;
  int sized[longer];
  out[4] = sizeof sized / sizeof *sized;

  const int same[3] = {[0 ... 2] = kSecond + 5};
  out[5] = same[0] + same[1] + same[b - 1];

  const int chosen = low ?: high;
  out[6] = chosen * 4;
}
