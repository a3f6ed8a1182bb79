// Integers of 8, 16 and 64 bits wrap and extend by their own width and sign.
// No reference: Vulkan leaves -5 % 3 undefined, and lavapipe 22.3 gives it the other sign.
//@ spirv narrow_integers.comp.spv
//@ run
//@ arg i = -128, 200, -32768, 65535, -5, 3
//@ arg o = 0*24
//@ expect o = -128, 144, 1, -32768, 1, -2, 255, 55, -1, 25, 1, -1,
//@            128, 5, 1, -1, 2, 0, 1, -64, 1, 3, 200, 2
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer I { int8_t a; uint8_t b; int16_t c; uint16_t d; int64_t e; int f; } i;
layout(binding = 1) buffer O { int at[]; } o;
void main() {
  o.at[0] = -i.a;
  o.at[1] = int(i.b + i.b);
  o.at[2] = int(i.d * i.d);
  o.at[3] = abs(i.c);
  o.at[4] = int(i.e % int64_t(i.f));
  o.at[5] = int(i.e >> 2);
  o.at[6] = int(uint8_t(i.d));
  o.at[7] = int(~i.b);
  o.at[8] = int(sign(i.e));
  o.at[9] = int(i.b >> i.f);
  o.at[10] = int(i.b + i.b < i.b);
  o.at[11] = sign(i.a);
  o.at[12] = int(unpack8(i.c).y) & 255;
  o.at[13] = int(abs(i.e));
  switch (int(i.c)) {
    case -32768:
      o.at[14] = 1;
      break;
    default:
      o.at[14] = 2;
  }
  o.at[15] = unpack32(i.e).y;
  o.at[16] = int(clamp(i.b, uint8_t(1), uint8_t(2)));
  o.at[17] = int(i.a << 1);
  o.at[18] = int(i.c == int16_t(-32768));
  o.at[19] = i.a / int8_t(2);
  i8vec2 v = i8vec2(i.a, 3);
  o.at[20] = int(all(lessThan(v * v, i8vec2(1, 10))));
  o.at[21] = v[i.f - 2];
  o.at[22] = int(float16_t(i.b));
  int t[3] = {1, 2, 3};
  o.at[23] = t[int16_t(i.f - 2)];
}
