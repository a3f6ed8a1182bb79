// Swaps of a short's bytes in which the short does not go straight to both shifts.

//@ run
//@ arg in = 0x0102, 0xaabb
//@ arg out = zeros:6
//@ expect out = (0x0201, 0xbbaa)*6
int widened(ushort x) { return x; }
int high(int x) { return x >> 8; }
int low(int x) { return x << 8; }
int swapped(int x) { return x << 8 | x >> 8; }

kernel void swaps(global const ushort2* in, global ushort2* out) {
  const ushort2 v = in[get_global_id(0)];
  out[0] = (ushort2)(swapped(widened(v.x)), swapped(widened(v.y)));
  int kept[2];
  for (int i = 0; i < 2; ++i) kept[i] = i == 0 ? v.x : v.y;
  out[1] = (ushort2)(swapped(kept[0]), swapped(kept[1]));
  out[2] = (ushort2)(v.x << 8 | high(v.x), v.y << 8 | high(v.y));
  out[3] = (ushort2)(v.x * 256 | v.x / 256, v.y * 256 | v.y / 256);
  out[4] = (ushort2)(low(v.x) | high(v.x), low(v.y) | high(v.y));
  out[5] = as_ushort2(as_uchar4(v).yxwz);
}
