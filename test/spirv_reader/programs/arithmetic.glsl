// Signedness, GLSL.std.450 and the instructions with two results.
//@ spirv arithmetic.comp.spv
//@ run
//@ arg given = -7, 2, 2.5, -1.25
//@ arg integers = 0*17
//@ arg floats = 0*23
//@ expect integers = -3, 2147483644, -4, 1073741822,   0, 1,   -1, 15, -55,   2, 31,
//@   1, 1,   -1, -14,   2, -1
//@ expect floats = 0.25, -0.25, -1, 0.625, 10,   -2, 1, 1.5, -0.5,   0.4, -0.2, 1,
//@   -3.125, 1.5625,   -1, -2.5,   9, 2.5, 1, -1.25,   4294967296, 2, 0.5 within abs=1e-5
#version 450
layout(binding = 0) readonly buffer Given { int a; int b; float x; float y; } given;
layout(binding = 1) buffer Integers { int at[]; } integers;
layout(binding = 2) buffer Floats { float at[]; } floats;

int next_integer = 0;
int next_float = 0;
void put(int value) { integers.at[next_integer++] = value; }
void put(uint value) { put(int(value)); }
void put_float(float value) { floats.at[next_float++] = value; }
void put_floats(vec2 value) { put_float(value.x); put_float(value.y); }

void main() {
  int a = given.a, b = given.b;
  uint u = uint(a);
  put(a / b);
  put(u / uint(b));
  put(a >> 1);
  put(u >> b);
  put(int(u < uint(b)));
  put(int(a < b));
  put(bitfieldExtract(a, 3, 4));
  put(bitfieldExtract(u, 3, 4));
  put(bitfieldInsert(a, 0, 4, b));
  put(findMSB(a));
  put(findMSB(u));
  uint carry;
  put(uaddCarry(u, 8u, carry));
  put(carry);
  int high, low;
  imulExtended(a, b, high, low);
  put(high);
  put(low);
  int exponent;
  float fraction = frexp(given.x, exponent);
  put(exponent);
  put(int(given.y));

  float x = given.x, y = given.y, whole;
  put_float(mod(y, 0.75));
  put_float(modf(y, whole));
  put_float(whole);
  put_float(fraction);
  put_float(ldexp(x, b));
  mat2 inverted = inverse(mat2(1, b, 3, 4));
  put_floats(inverted[0]);
  put_floats(inverted[1]);
  mat4 sheared = mat4(x);
  sheared[3] = vec4(0.5, 0, 0, 1);
  mat4 undone = inverse(sheared);
  put_floats(vec2(undone[0].x, undone[3].x));
  put_float(undone[3].w);
  put_floats(outerProduct(vec2(x, y), vec3(1, y, 0))[1]);
  put_float(normalize(y));
  put_float(reflect(x, normalize(x)));
  vec4 lanes = vec4(x, y, 1, 9).wxzy;
  put_floats(lanes.xy);
  put_floats(vec2(lanes[b], lanes.w));
  put_float(float(u));
  put_float(roundEven(x));
  put_float(unpackHalf2x16(packHalf2x16(vec2(x, 0.5))).y);
}
