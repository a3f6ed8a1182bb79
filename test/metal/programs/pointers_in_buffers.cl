// Metal's compiler refuses each of these types as that of a buffer.
typedef struct Link { global struct Link* next; int value; } Link;
typedef struct { global int* target; union { int i; float f; } value; } Assignment;

//@ run follow
//@ arg links = zeros:3
//@ arg sum = 0
//@ expect sum = 321
kernel void follow(global Link* links, global int* sum) {
  for (int i = 0; i < 3; i++) links[i] = (Link){i ? links + i - 1 : 0, i + 1};
  for (global Link* link = links + 2; link; link = link->next) *sum = *sum * 10 + link->value;
}

//@ run assign
//@ arg assignments = zeros:1
//@ arg out = 0, 0
//@ expect out = 0, 0x3f800000
kernel void assign(global Assignment* assignments, global int* out) {
  assignments->target = out + 1;
  assignments->value.f = 1;
  *assignments->target = assignments->value.i;
}

//@ run indirect
//@ options -cl-std=CL3.0
//@ arg table = zeros:2
//@ arg out = 0, 0
//@ expect out = 0, 7
#if __OPENCL_C_VERSION__ >= 200
kernel void indirect(global int* global* table, global int* out) {
  table[0] = out;
  table[1] = table[0] + 1;
  *table[1] = 7;
}
#endif
