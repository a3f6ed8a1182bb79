// Clang's builtins for bits and memory, and `long long`, which portable C uses.

//@ run bits
//@ arg in = 0x12345600, 0
//@ arg out = zeros:18
//@ expect out = 3, 35, 1,  9, 41,  9, 18, 1, 10, 0, 42,  0x56, 0x563412, 0x56341200000000,
//@     582344007, 1, 0x800000000000000, 24
kernel void bits(global const uint* in, global ulong* out) {
  const uint x = in[0], zero = in[1];
  const ulong high = (ulong)x << 32, all = ~(ulong)zero;
  *out++ = __builtin_clz(x);
  *out++ = __builtin_clzl(x);
  *out++ = __builtin_clzs(x);
  *out++ = __builtin_ctz(x);
  *out++ = __builtin_ctzll(high);
  *out++ = __builtin_popcount(x);
  *out++ = __builtin_popcountll(high | x);
  *out++ = __builtin_parity(x);
  *out++ = __builtin_ffs(x);
  *out++ = __builtin_ffs(zero);
  *out++ = __builtin_ffsl(high);
  *out++ = __builtin_bswap16(x);
  *out++ = __builtin_bswap32(x);
  *out++ = __builtin_bswap64(x);

  *out++ = all % 1000000007LL;
  *out++ = all > 0LL;
  *out++ = 0x8000000000000000LL >> (zero + 4);
  *out++ = sizeof(long long[3]);
}

//@ run memory
//@ arg bytes = 1..16
//@ arg out = zeros:16
//@ expect out = 0x3f800000, 0x05040302, 7, 8, 9, 0x03030303, 0x03030300, 0x00000303, 0, -1,
//@     0x0c0b0a09, 0x0e0d0c0b, 1, 2, 3, 0
typedef struct { short a, b; int c; global int* to; } Record;
typedef struct __attribute__((packed)) { short a; int b; } Packed;
constant int kTable[] = {1, 2, 3, 4};

kernel void memory(global const uchar* bytes, global int* out) {
  const float one = bytes[0];
  int word;
  __builtin_memcpy(&word, &one, sizeof word);
  out[0] = word;
  __builtin_memcpy(out + 1, bytes + 1, 4);

  Record record = {7, 8, 9, out + 2}, copy;
  __builtin_memcpy(&copy, &record, sizeof copy);
  vstore3((int3)(copy.a, copy.b, copy.c), 0, copy.to);

  __builtin_memset(out + 5, 0x100 + bytes[2], 4);
  __builtin_memset((global char*)(out + 6) + 1, 3, bytes[4]);
  float4 lanes[2] = {1, 2};
  __builtin_memset(lanes, 0, sizeof lanes);
  __builtin_memset(&lanes[0], -1, sizeof lanes[0]);
  out[8] = as_int(lanes[bytes[0]].w);
  out[9] = as_int(lanes[0].y);

  local char shared[8];
  __builtin_memcpy(shared, bytes + 8, 8);
  __builtin_memcpy(out + 10, (local void*)shared, 4);
  __builtin_memcpy(out + 11, &((global const Packed*)(bytes + 8 * bytes[0]))->b, 4);
  __builtin_memcpy(out + 12, kTable, 12);
}
