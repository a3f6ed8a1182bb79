typedef uint __attribute__((may_alias)) rf_aliasing_uint;

typedef float __attribute__((may_alias)) rf_aliasing_float;

typedef union __attribute__((may_alias)) {
  float real;
  uint bits;
} Number;

typedef struct __attribute__((may_alias)) __attribute__((packed)) {
  uchar tag;
  uint value;
  ushort rest;
} Record;

typedef uint __attribute__((may_alias, aligned(1))) rf_unaligned_uint;

typedef ushort __attribute__((may_alias, aligned(1))) rf_unaligned_ushort;

typedef struct Node Node;

struct Node {
  private Node* next;
  uint value;
};

static uint overwrite(global rf_aliasing_uint* word, global rf_aliasing_float* real) {
  *word = 5u;
  *real = 1.0f;
  return *word;
}

kernel void pun(global rf_aliasing_uint* words, global rf_aliasing_uint* out) {
  *out = overwrite(words, (global rf_aliasing_float*)words);
  Number number;
  number.real = 2.0f;
  out[1] = number.bits;
  global Record* const record = (global Record*)(words + 1);
  out[2] = *(global rf_unaligned_uint*)&record->value;
  out[3] = (uint)*(global rf_unaligned_ushort*)&record->rest;
  out[4] = 7u;
  uint grid[2][3] __attribute__((aligned(16))) = {{0u, 1u, 2u}, {3u, 4u, 5u}};
  private rf_aliasing_uint* row = grid[0];
  row = row + 1 * 3L;
  out[5] = row[words[1] & 2u];
  Node tail = {(private Node*)0, 9u};
  Node head = {&tail, 1u};
  out[6] = head.next->value;
  Node watched = head;
  *(volatile private rf_aliasing_uint*)&watched.value =
      *(volatile private rf_aliasing_uint*)&watched.value + 3u;
  head = *(volatile private Node*)&watched;
  out[7] = head.value;
}
