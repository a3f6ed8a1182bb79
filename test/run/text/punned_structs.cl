// Memory is bytes when a whole struct is copied, and behind the address of a member, in a lane, and
// behind a choice of pointers.
// Nothing here is cast to uint, which would hide a fault by making `words` may_alias.

//@ run copies
//@ arg words = zeros:4
//@ arg zero = 0
//@ arg out = zeros:4
//@ expect out = 0x3f800000, 0x40000000, 0x40400000, 0x40800000
typedef struct { float real; } Box;
typedef struct { Box box; float other; } Outer;

uint store_whole(global uint* word, global Box* box, Box value) {
  *word = 5;
  *box = value;
  return *word;
}

float load_whole(global uint* word, global Box* box) {
  box->real = 7.0f;
  *word = 0x40000000;
  const Box copy = *box;
  *word = 6;
  return copy.real;
}

uint store_member(global uint* word, global Outer* outer, Box value) {
  *word = 5;
  outer->box = value;
  return *word;
}

uint store_outer(global uint* words, global Outer* outer, Outer value) {
  words[1] = 5;
  *outer = value;
  return words[1];
}

kernel void copies(global uint* words, int zero, global uint* out) {
  global uint* same = words + zero;
  out[0] = store_whole(words, (global Box*)same, (Box){1.0f});
  out[1] = as_uint(load_whole(words, (global Box*)same));
  out[2] = store_member(words, (global Outer*)same, (Box){3.0f});
  out[3] = store_outer(words, (global Outer*)same, (Outer){{0.0f}, 4.0f});
}

//@ run addresses
//@ arg words = zeros:8
//@ arg zero = 0
//@ arg out = zeros:5
//@ expect out = 0x3f800000*5
typedef struct { float x, y, row[2], grid[2][2]; } Parts;

kernel void addresses(global uint* words, int zero, global uint* out) {
  global Parts* parts = (global Parts*)(words + zero);
  words[1] = 5;
  *(zero ? &parts->x : &parts->y) = 1.0f;
  out[0] = words[1];
  words[3] = 5;
  (parts->row + 1)[zero] = 1.0f;
  out[1] = words[3];
  words[0] = 5;
  (&parts->x + zero)[zero] = 1.0f;
  out[2] = words[0];
  words[6] = 5;
  (*(parts->grid + 1 + zero))[zero] = 1.0f;
  out[3] = words[6];
  words[4] = 5;
  ((global float4*)parts)[1][zero] = 1.0f;
  out[4] = words[4];
}

//@ run choice
//@ arg zero = 0
//@ arg out = 0
//@ expect out = 0x3f800000
kernel void choice(int zero, global uint* out) {
  uint words[2] = {zero, zero};
  float other;
  float* real = (float*)(words + zero);
  words[0] = 5;
  *(zero ? &other : real) = 1.0f;
  *out = words[0];
}
