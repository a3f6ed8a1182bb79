// Memory that is used as more than one type.

//@ run views
//@ arg bytes = 1, 2, 3, 4, 0, 0, 0x80, 0x3f, 0*8
//@ arg out = zeros:4
//@ arg at = 4
//@ expect out = 0x04030201, 1, 0x0403, 0x3f800000
//@ expect bytes = 1, 2, 3, 4, 0, 0, 0x80, 0x3f, 0, 0, 0, 0x40, 0, 0, 0xfe, 0xff
kernel void views(global uchar* bytes, global uint* out, int at) {
  out[0] = *(global uint*)bytes;
  out[1] = *(global float*)(bytes + at);
  out[2] = ((global ushort*)bytes)[1];
  out[3] = ((global uint4*)bytes)->y;
  *(global float*)(bytes + 2 * at) = 2.0f;
  ((global short*)bytes)[at + 3] = -2;
}

typedef union {
  float number;
  uint bits;
  uchar bytes[4];
} Word;

constant Word kHalf = {0.5f};
constant uint kLetters[] = {0x64636261, 0x68676665};

Word WordOf(float number) {
  Word word = {number};
  return word;
}

void Copy(void* to, const void* from, int size) {
  for (int i = 0; i < size; ++i) ((char*)to)[i] = ((const char*)from)[i];
}

//@ run private_memory
//@ arg out = zeros:9
//@ arg three = 3
//@ expect out = 0x40400000, 0xc0400000, 0x3f, 103, 0x00ff0002, 7, 30, 0, 42
kernel void private_memory(global uint* out, int three) {
  out[0] = WordOf(three).bits;
  Word word = WordOf(three);
  word.bytes[three] |= 0x80;
  out[1] = word.bits;
  out[2] = kHalf.bytes[three];
  out[3] = ((constant char*)kLetters)[2 * three];

  uint words[100] = {1, 2};
  ((uchar*)words)[2 * three] = 0xff;
  out[4] = words[1];
  out[7] = words[30 * three];

  int grid[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
  int* cells = &grid[0][0];
  out[5] = cells[2 * three];
  int4 lanes = (int4)(0, 10, 20, 30);
  out[6] = ((int*)&lanes)[three];

  // A pointer survives a copy of its bytes.
  struct {
    int index;
    global uint* pointer;
  } original = {8, out}, copy;
  Copy(&copy, &original, sizeof original);
  copy.pointer[copy.index] = 42;
}

typedef struct __attribute__((packed)) {
  char tag;
  int value;
  short extra;
} Packed;

//@ run packed global=2
//@ arg records = 1, 0x01020304, -2, 2, -5, 300
//@ expect records = 2, 0x01020302, 1, 3, 295, 2
kernel void packed(global Packed* records) {
  global Packed* record = records + get_global_id(0);
  Packed old = *record;
  record->value += record->extra;
  record->extra = old.tag;
  ++record->tag;
}

typedef struct {
  char kind;
  bool seen;
  float3 position;
  int history[80];
} Particle;

//@ run whole_structs
//@ arg particles = 1, 1, 2, 3, 4, 1..80, 0*85
//@ expect particles = 1, 1, 2, 3, 4, 1..80, 2, 1, 2, 3, 4, 1..79, 81
kernel void whole_structs(global Particle* particles) {
  local Particle shared;
  shared = particles[0];
  shared.kind += shared.seen;
  particles[1] = shared;
  ((global int*)(particles + 2))[-1] += 1;
}

// Neighbors write the bytes of one word at the same time.
//@ run neighbors global=64 local=64
//@ arg bytes = 255*64
//@ arg halves = zeros:64
//@ arg scratch = local:64
//@ expect bytes = 63..0:-1
//@ expect halves = 0..-63:-1
kernel void neighbors(global uchar* bytes, global short* halves, local uint* scratch) {
  int i = get_local_id(0);
  ((local uchar*)scratch)[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  int mirror = 63 - i;
  bytes[i] = scratch[mirror / 4] >> (mirror % 4 * 8);
  halves[i] = -i;
}

void AddAtomically(volatile global float* sum, float value) {
  Word seen, wanted;
  do {
    seen.number = *sum;
    wanted.number = seen.number + value;
  } while (atomic_cmpxchg((volatile global uint*)sum, seen.bits, wanted.bits) != seen.bits);
}

//@ run atomics global=8 local=8
//@ arg sum = 0.5
//@ arg least = 0, 0
//@ expect sum = 28.5
//@ expect least = 0xfffffff9, 0xfffffffc
kernel void atomics(global float* sum, global uint* least) {
  local uint shared;
  int i = get_local_id(0);
  if (i == 0) shared = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  AddAtomically(sum, i);
  atomic_min((global int*)least, -i);
  atomic_min((local int*)&shared, i - 4);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i == 0) least[1] = shared;
}

//@ run local_struct
//@ arg words = 0x04030201, 5
//@ expect words = 3, 0x0600
kernel void local_struct(global int* words) {
  local struct { int low, high; } pair;
  pair.low = words[0];
  pair.high = 0;
  local char* bytes = (local char*)&pair;
  bytes[words[1]] = 6;
  words[0] = bytes[2];
  words[1] = pair.high;
}
