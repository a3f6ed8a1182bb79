// Array designators, whose indices the parser is given rewritten, and lists that are nearly all zeros.

//@ run designators
//@ arg in = 1
//@ arg out = zeros:12
//@ expect out = 5, 5, 6, 1, 7,  1, 2, 0,  3, 8, 9,  3
enum { kTwo = 2 };
#define LAST (sizeof(int) - 1)
constant int table[3][4] = {[kTwo][1 ... kTwo] = 5, 6, [0] = {[LAST] = 1}, {7}};
constant struct { int a[2], b[2]; } pairs[] = {[1].b[kTwo > 1 ? 1 : 0] = 8, [2].a = {[0] = 9}};

kernel void designators(global const int* in, global int* out) {
  const int one = *in;
  *out++ = table[2][one];
  *out++ = table[2][one + 1];
  *out++ = table[2][one + 2];
  *out++ = table[0][one + 2];
  *out++ = table[one][0];

  int mixed[5] = {[1] = one, [3 ... 4] = 2};
  *out++ = mixed[one];
  *out++ = mixed[one + 3];
  *out++ = mixed[one + 1];

  *out++ = sizeof pairs / sizeof *pairs;
  *out++ = pairs[one].b[one];
  *out++ = pairs[one + 1].a[0];

  for (int round = 0; round < 2; ++round) {
    int sparse[2048] = {1};
    *out += sparse[0] + sparse[1] + round;
    sparse[1] = 100;
  }
}
