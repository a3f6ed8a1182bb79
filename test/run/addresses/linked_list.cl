// With device addresses, a buffer holds real pointers, which any invocation can follow.
//@ options --pointers addresses

typedef struct Node {
  global struct Node* next;
  long value;
} Node;

constant int kScales[] = {1, 10};

//@ run list global=4 local=4
//@ arg words = zeros:8
//@ arg scales = 100, 1000
//@ arg digits = zeros:4
//@ expect words = 0, 1, _, 2, _, 3, _, 4
//@ expect digits = 10, 21000, 3210, 4321000
kernel void list(global ulong* words, constant int* scales, global int* digits) {
  global Node* nodes = (global Node*)words;
  int i = get_local_id(0);
  nodes[i] = (Node){i == 0 ? 0 : &nodes[i - 1], i + 1};
  barrier(CLK_GLOBAL_MEM_FENCE);
  for (global Node* node = nodes + i; node; node = node->next) {
    digits[i] = digits[i] * 10 + node->value;
  }
  // A table has no device address, and the same pointer reaches both.
  constant int* before = (i % 2 ? scales : kScales) - 1;
  digits[i] *= before[2];
}
