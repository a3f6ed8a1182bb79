// Memory is bytes behind a pointer that is itself punned. The kernels use different types, since
// punning one anywhere makes it may_alias everywhere.

//@ run through_a_union
//@ arg word = 0
//@ arg zero = 0
//@ arg out = 0
//@ expect out = 0x10007
kernel void through_a_union(global uint* word, int zero, global uint* out) {
  union {
    global uint* whole;
    global short* part;
  } either = {word + zero};
  *word = 0x10005;
  *either.part = 7;
  *out = *word;
}

//@ run through_its_bits
//@ arg wide = 0
//@ arg zero = 0
//@ arg out = 0
//@ expect out = 0x3f800000
kernel void through_its_bits(global long* wide, int zero, global long* out) {
  global float* real;
  *(private ulong*)&real = (ulong)(wide + zero);
  *wide = 5;
  *real = 1.0f;
  *out = *wide;
}
