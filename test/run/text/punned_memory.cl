// Memory is bytes, even though the targets' optimizers assume strict aliasing.
//@ golden msl opencl
//@ run
//@ arg words = 0, 0x04030201, 0x08070605
//@ arg out = zeros:8
//@ expect out = 0x3f800000, 0x40000000, 0x05040302, 0x0706, 7, 3, 9, 4

typedef union {
  float real;
  uint bits;
} Number;

typedef struct __attribute__((packed)) {
  uchar tag;
  uint value;
  ushort rest;
} Record;

struct Node {
  struct Node* next;
  uint value;
};

uint overwrite(global uint* word, global float* real) {
  *word = 5;
  *real = 1.0f;
  return *word;
}

kernel void pun(global uint* words, global uint* out) {
  out[0] = overwrite(words, (global float*)words);

  Number number;
  number.real = 2.0f;
  out[1] = number.bits;

  global Record* record = (global Record*)(words + 1);
  out[2] = record->value;
  out[3] = record->rest;
  out[4] = sizeof(Record);

  uint grid[2][3] = {{0, 1, 2}, {3, 4, 5}};
  uint(*row)[3] = grid;
  row++;
  out[5] = (*row)[words[1] & 2];

  struct Node tail = {0, 9};
  struct Node head = {&tail, 1};
  out[6] = head.next->value;

  volatile struct Node watched = head;
  watched.value += 3;
  head = watched;
  out[7] = head.value;
}
