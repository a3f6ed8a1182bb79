// Swaps of a short's bytes, which SPIR-V does by adding, and their look-alikes whose halves overlap.

//@ run swaps
//@ arg in = 0x0102, 0xaabb
//@ arg out = zeros:8
//@ expect out = 0x0201, 0xbbaa,  0x0201, 0xbbaa,  0x0201, 0xbbaa,  0x0201, 0xbbaa,
//@     0x0201, 0xbbaa,  0x1030, 0xabbb,  0x1030, 0xa11b,  0x0201, 0xbbaa
ushort masked(ushort x) { return (x & 0x00ff) << 8 | (0xff00 & x) >> 8; }
int widened(int x) { return x << 8 | x >> 8; }
int passed_on(int x) { return widened(x); }

kernel void swaps(global const ushort2* in, global ushort2* out) {
  const ushort2 v = in[get_global_id(0)];
  out[0] = (ushort2)(masked(v.x), masked(v.y));
  out[1] = (ushort2)(v.x >> 8 | v.x << 8, v.y >> 8 | v.y << 8);
  out[2] = v << 8 | v >> 8;
  out[3] = v << 8 ^ v >> 8;
  out[4] = rotate(v, (ushort2)8);
  out[5] = v << 4 | v >> 4;
  out[6] = v << 4 ^ v >> 4;
  out[7] = (ushort2)(passed_on(v.x), passed_on(v.y));
}
