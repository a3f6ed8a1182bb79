// Metal shifts a vector only by one whose lanes are as wide.
//@ run
//@ arg longs = 1, 3
//@ arg shorts = -64, 64
//@ arg bytes = 128, 64, 32, 16
//@ arg count = 35
//@ expect longs = 34359738368, 103079215104
//@ expect shorts = -8, 8
//@ expect bytes = 16, 8, 4, 2
kernel void k(global ulong2* longs, global short2* shorts, global uchar4* bytes, int count) {
  *longs <<= count;
  *shorts >>= count;
  *bytes >>= count;
}
