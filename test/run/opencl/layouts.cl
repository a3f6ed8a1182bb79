// C's layouts, byte for byte. The expected values are the untranslated kernels' on PoCL,
// which must not optimize them, since they break C's rules of aliasing.
//@ options -cl-opt-disable

typedef struct {
  char tag;
  size_t size;
  bool flag;
  short3 lanes;
  uchar after;
} Padded;

typedef struct __attribute__((packed)) {
  uchar tag;
  long wide;
  ushort2 pair;
  struct __attribute__((packed)) {
    char low;
    float reals[2];
  } inner;
} Packed;

#pragma pack(push, 2)
typedef struct {
  char tag;
  int value;
} HalfPacked;
#pragma pack(pop)

typedef struct {
  char tag;
  int value __attribute__((aligned(16)));
  union {
    struct {
      short low, high;
    };
    uint both;
  };
} Aligned;

typedef struct {
  uint count;
  ushort items[];
} Flexible;

#define OFFSET(type, member) ((size_t) & ((type*)0)->member)

//@ run structs_over_bytes
//@ arg bytes = 0..191
//@ arg out = zeros:16
//@ arg one = 1
//@ expect out = 0x28160620, 0x201216, 0x3736353433323130, 0x458c, 0x1f1e1d1c1b1a1918, 8994,
//@     0x2c2b2a29, 0x11100f0e, 0x3736, 3854, 0x1b1a191617424140, 0x212023231f1e1d1c,
//@     0x2b2a292827262524, 0x5f5e5d5c5b5a592c, 1, 254
kernel void structs_over_bytes(global uchar* bytes, global ulong* out, int one) {
  *out++ = sizeof(Padded) << 24 | sizeof(Packed) << 16 | sizeof(HalfPacked) << 8 | sizeof(Aligned);
  *out++ = OFFSET(Padded, after) << 16 | OFFSET(Packed, inner.reals[1]) << 8 | OFFSET(Aligned, high);
  global Padded* padded = (global Padded*)bytes + one;
  *out++ = padded->size;
  *out++ = padded->lanes.z + padded->after;
  global Packed* packed = (global Packed*)(bytes + one) + one;
  *out++ = packed->wide;
  *out++ = packed->pair.y;
  *out++ = as_uint(packed->inner.reals[one]);
  *out++ = ((global HalfPacked*)bytes)[2 * one].value;
  *out++ = ((global Aligned*)bytes)[one].high;
  *out++ = ((global Flexible*)bytes)->items[5 * one];

  Packed copies[3] = {[1] = *packed};
  copies[2].inner.low = -2;
  copies[0] = copies[one];
  copies[one - 1].wide += copies[2 * one].inner.low;
  copies[0].pair.yx = copies[one].pair;
  packed[2] = copies[0];
  packed[2].pair.x++;
  for (int i = 8; i < 12; ++i) *out++ = ((global ulong*)bytes)[i];
  padded[one].flag = one << 8;
  *out++ = bytes[96];
  *out++ = ((uchar*)copies)[sizeof(Packed) * 2 + 13 * one];
}

typedef union {
  uchar16 bytes;
  short8 shorts;
  float4 reals;
  long2 longs;
  uint words[4];
  struct {
    char first[3];
    ushort rest[2][3];
  } parts;
} Block;

typedef union {
  char letters[3];
  uchar first;
} Odd;

Block reversed(Block block) {
  block.bytes = block.bytes.sfedcba9876543210;
  return block;
}

constant bool kFlags[] = {true, false, 7};
constant char kWords[][5] = {"one", "three", {'x'}};
constant struct {
  float3 direction;
  char weight;
  Odd odd;
} kRecords[] = {{(float3)(1, 2, 3), 4, {"ab"}}, {.weight = 5, .odd.letters[2] = 6}};

//@ run unions global=2 local=2
//@ arg in = 1..16
//@ arg out = zeros:24
//@ expect out = 0x6070809, 515, 0x3040506, 0x1020304, 22, 1, 232, 34, 98, 0xff0200, 5, 5,
//@     0xc0babcd, 4111, 0xf0e0d0c, 0xabcd0f0e, 20, 2, 322, 5, 6, 0xff000201, 14, 6
kernel void unions(constant uchar16* in, global uint* out) {
  local Block shared[2];
  local Odd odds[3];
  const int id = get_local_id(0);
  out += 12 * id;
  Block block = {*in + (uchar)id};
  block.parts.rest[id][2] = 0xabcd;
  shared[id] = id ? reversed(block) : block;
  odds[id] = (Odd){{id, 20 + id, 30}};
  barrier(CLK_LOCAL_MEM_FENCE);
  *out++ = shared[1 - id].words[2];
  *out++ = shared[1 - id].shorts.s7;
  *out++ = shared[1 - id].longs.y >> 24;
  *out++ = as_uint(reversed(shared[id]).reals.w);
  *out++ = ((local char*)odds)[4 - 3 * id] + odds[1 - id].first;
  *out++ = kFlags[id] + 2 * kFlags[id + 1];
  *out++ = kWords[id][4] + kWords[id + 1][0] + "literal"[id + 2];
  *out++ = kRecords[id].direction.z * 10 + kRecords[id].weight;
  *out++ = kRecords[id].odd.letters[1] + kRecords[id].odd.letters[2];

  // A small array of chars stays one, however it is copied.
  char small[4] __attribute__((aligned(4))) = {id, 2};
  small[id + 2] = -1;
  *out++ = *(uint*)small;
  int sparse[9] = {[2] = id, 5, [7] = 9};
  *out++ = sparse[3] + sparse[8 - id] + sparse[id];
  *out++ = (int[]){4, 5, 6}[id + 1];
}

// Loads in two branches are not one load through a merged pointer; pointers to rows and to
// pointers step as in C.
//@ run pointers global=3 local=3
//@ arg a = 1..12
//@ arg b = 0.5..6:0.5
//@ arg scratch = local:48
//@ arg out = zeros:21
//@ expect out = 1008, 5, 0, 12, 2, 0, -196606, 2, 9, 16256, 1, 3, 1122867, -50330881, 1020, 11, 0,
//@     20, 2, 860094464, 196607
kernel void pointers(global int* restrict a, global const float* b, local char* scratch,
                     global int* out) {
  const int id = get_local_id(0);
  out += 7 * id;
  if (id & 1) {
    *out++ = a[id];
  } else {
    *out++ = ((global const int*)b)[id] >> 20;
  }
  global int(*rows)[2][2] = (global int(*)[2][2])a;
  *out++ = (*(rows + id))[1][id & 1] + (int)(&rows[2] - (rows + id));
  global const void* sources[] = {a, b, a + 4};
  global const void** source = sources + 2;
  *out++ = ((global const short*)source[-id])[3];

  local int own[3];
  local int* parts[] = {(local int*)scratch, own, (local int*)(scratch + 16)};
  for (int i = 0; i < 3; ++i) parts[(i + id) % 3][id] = 10 * i + id;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out++ = parts[id][2 - id];
  *out++ = (parts[id] == own) + 2 * (parts[2] > parts[0]) + 4 * !parts[id];

  ulong storage[4] = {0};
  uchar* unaligned = (uchar*)storage + id + 1;
  uint* aligned = (uint*)(((uintptr_t)unaligned + 3) & ~(uintptr_t)3);
  aligned[id] = 0x11223344;
  *out++ = storage[id != 0] >> 8 * id;
  vstore3((short3)(-1, 2, -3), 1, (short*)storage + id);
  *out++ = as_int(vload4(1, unaligned + 3));
}

typedef struct {
  uint words[255];
  uchar last[4];
} Kilobyte;

//@ run kilobyte
//@ arg block = 1000..1254, 1..4
//@ arg index = 254
//@ arg out = zeros:2
//@ expect out = 1254, 1006
kernel void kilobyte(Kilobyte block, uchar index, global uint* out) {
  out[0] = block.words[index];
  block.words[index & 3] += block.last[3];
  out[1] = block.words[2];
}
