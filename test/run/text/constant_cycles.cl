// Constants that point at each other and at themselves, which NVIDIA's OpenCL cannot declare. The
// links are followed both in place and in a private copy.

//@ run
//@ arg steps = 4
//@ arg out = zeros:6
//@ expect out = 12312, 7, 30, 2, 1, 9
//@ run
//@ options --workarounds +constant_cycles
//@ arg steps = 4
//@ arg out = zeros:6
//@ expect out = 12312, 7, 30, 2, 1, 9
typedef struct Node {
  int digit;
  constant struct Node* next;
  constant int* extra;
} Node;

constant int kOutside[2] = {8, 9};
extern constant Node kTail[2];
constant Node kHead = {1, &kTail[0], &kOutside[1]};
constant Node kTail[2] = {{2, &kTail[1], &kHead.digit}, {3, &kHead, 0}};
constant Node kAlone = {7, &kAlone, 0};

kernel void follow(int steps, global int* out) {
  constant Node* at = &kHead;
  int digits = 0;
  for (int i = 0; i <= steps; ++i, at = at->next) digits = digits * 10 + at->digit;
  out[0] = digits;
  out[1] = kAlone.next->next->digit;
  const Node copy = kTail[steps - 4];
  out[2] = copy.next->digit * 10 + (copy.next->extra != 0);
  out[3] = kHead.next->digit;
  out[4] = at->next == &kHead && *copy.extra == 1;
  out[5] = *at->next->extra;
}
