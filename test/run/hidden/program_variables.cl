// Variables at program scope, and static ones, keep their values from one launch to the next.
//@ options -cl-std=CL3.0

#ifndef __opencl_c_program_scope_global_variables
#error the feature macro is missing
#endif

typedef struct {
  char tag;
  float3 position;
  short history[3];
} Particle;

int launches;
global atomic_int items = ATOMIC_VAR_INIT(100);
Particle particle = {'a', (float3)(1, 2, 3), {4, 5}};
bool flag = true;
int8 wide = (int8)(1, 2, 3, 4, 5, 6, 7, 8);
union { char first; int bits; } word = {.bits = 0x01020304};
char aligned[3] __attribute__((aligned(64)));
uchar bytes[1000];

// These are never written.
int limits[] = {10, 20};
const int kStep = 5;
constant char* name = "name";

int Next(void) {
  static int next = 7;
  return next += kStep;
}

kernel void write(void) {
  size_t id = get_global_id(0);
  atomic_fetch_add(&items, 1);
  bytes[id + 990] += id + 1;
  if (id != 0) return;
  launches++;
  particle.tag++;
  particle.position.y *= 2;
  particle.history[2] = Next();
  flag = !flag;
  wide.s7 += wide.s0;
  word.first++;
}

kernel void read(global int* out, int i) {
  const int values[] = {launches, atomic_load(&items), particle.tag, particle.position.y,
                        particle.history[1], particle.history[2], flag, wide.s7, word.bits,
                        bytes[989 + i], bytes[993], (size_t)aligned % 16, limits[i], name[i], Next()};
  for (int at = 0; at < 15; ++at) out[at] = values[at];
}

//@ run read
//@ arg i = 0
//@ arg out = zeros:15
//@ expect out = 0, 100, 97, 2, 5, 0, 1, 8, 0x01020304, 0, 0, 0, 10, 110, 12
//@ run write global=4
//@ run write global=2
//@ run read
//@ arg i = 1
//@ arg out = zeros:15
//@ expect out = 2, 106, 99, 8, 5, 22, 1, 10, 0x01020306, 2, 4, 0, 20, 97, 27

// With other options it is another program, which starts anew.
//@ run write global=4
//@ options --features -storage8,-storage16
//@ run read
//@ options --features -storage8,-storage16
//@ arg i = 1
//@ arg out = zeros:15
//@ expect out = 1, 104, 98, 4, 5, 12, 0, 9, 0x01020305, 1, 4, 0, 20, 97, 17
