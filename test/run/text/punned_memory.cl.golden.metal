#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(safe)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef Number
#undef real
#undef bits
#undef Record
#undef tag
#undef value
#undef rest
#undef Node
#undef next
#undef overwrite
#undef word
#undef pun
#undef zero
#undef words
#undef out
#undef number
#undef record
#undef grid
#undef row
#undef tail
#undef head
#undef watched

namespace rf_program {

typedef uint __attribute__((may_alias)) rf_aliasing_uint;

typedef float __attribute__((may_alias)) rf_aliasing_float;

union __attribute__((may_alias)) Number {
  float real;
  uint bits;
};

struct __attribute__((may_alias)) __attribute__((packed)) Record {
  uchar tag;
  uint value;
  ushort rest;
};

typedef uint __attribute__((may_alias, aligned(1))) rf_unaligned_uint;

typedef ushort __attribute__((may_alias, aligned(1))) rf_unaligned_ushort;

struct Node;

struct Node {
  thread Node* next;
  uint value;
};

static Node rf_load_thread_uints_Node(const volatile thread Node* rf_from) {
  typedef uint __attribute__((may_alias)) rf_word;
  Node value;
  for (uint i = 0; i < sizeof(value) / sizeof(rf_word); i++) {
    ((thread rf_word*)&value)[i] = ((const volatile thread rf_word*)rf_from)[i];
  }
  return value;
}

constant uint rf_opaque_zero = 0u;

static uint overwrite(device rf_aliasing_uint* word, device rf_aliasing_float* real) {
  *word = 5u;
  *real = 1.0f;
  return *word;
}

[[host_name("pun")]]
kernel void pun(
    device rf_aliasing_uint* rf_given_words [[buffer(0)]],
    device rf_aliasing_uint* rf_given_out [[buffer(1)]]) {
  const uint zero = *(volatile constant rf_aliasing_uint*)&rf_opaque_zero;
  device rf_aliasing_uint* const words =
      (device rf_aliasing_uint*)((ulong)rf_given_words ^ ulong(zero));
  device rf_aliasing_uint* const out =
      (device rf_aliasing_uint*)((ulong)rf_given_out ^ ulong(zero));
  *out = overwrite(words, (device rf_aliasing_float*)words);
  Number number;
  number.real = 2.0f;
  out[1] = number.bits;
  device Record* const record = (device Record*)(words + 1);
  out[2] = *(device rf_unaligned_uint*)&record->value;
  out[3] = uint(*(device rf_unaligned_ushort*)&record->rest);
  out[4] = 7u;
  uint grid[2][3] __attribute__((aligned(16))) = {{0u, 1u, 2u}, {3u, 4u, 5u}};
  thread rf_aliasing_uint* row = grid[0];
  row = row + 1 * 3L;
  out[5] = row[words[1] & 2u];
  Node tail = {(thread Node*)nullptr, 9u};
  Node head = {&tail, 1u};
  out[6] = head.next->value;
  Node watched = head;
  *(volatile thread rf_aliasing_uint*)&watched.value =
      *(volatile thread rf_aliasing_uint*)&watched.value + 3u;
  head = rf_load_thread_uints_Node(&watched);
  out[7] = head.value;
}

}  // namespace rf_program
