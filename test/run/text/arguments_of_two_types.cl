// One buffer is passed as two arguments of different types, and each sees what the other wrote.

//@ run scalars
//@ arg bits = 0, 0
//@ arg number = same:bits
//@ expect bits = 0x40000000, 0x40000000
kernel void scalars(global uint* bits, global float* number) {
  bits[0] = 5;
  number[0] = 2.0f;
  bits[1] = bits[0];
}

//@ run records
//@ arg pair = 1, 2
//@ arg halves = same:pair
//@ arg out = 0
//@ expect out = 8
typedef struct { int first, second; } Pair;
kernel void records(global Pair* pair, global const short* halves, global long* out) {
  const short before = halves[2];
  pair->second = 6;
  *out = before + halves[2];
}
