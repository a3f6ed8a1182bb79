// An `asm` label names the symbol that is linked, and a transparent union takes any of its members.

//@ run declarations
//@ arg in = 20
//@ arg out = zeros:2
//@ expect out = 40, 21
int twice(int x) { return 2 * x; }
int renamed(int) __asm__("twice");

typedef union __attribute__((transparent_union)) { int i; uint u; } Word;
uint next(Word word) { return word.u + 1; }

kernel void declarations(global const int* in, global int* out) {
  out[0] = renamed(*in);
  out[1] = next(*in);
}

//@ run own_name
//@ arg out = 2
//@ expect out = 110
kernel void own_name(global int* out) {
  constant char* constant name = __func__;
  *out = name[*out];
}
