// Null generic pointers inside constant structs, arrays and unions take their members' spaces.

//@ options -cl-std=CL3.0
//@ run lists
//@ arg in = 1
//@ arg out = zeros:5
//@ expect out = 3, 11, 5, 1, 6
typedef struct Node { struct Node* next; int value; } Node;
typedef struct { int* anywhere; int value; } Merged;
typedef union { long bits; Merged merged; } Either;
constant Node kLast = {0, 6};

kernel void lists(global const int* in, global int* out) {
  Node last = {0, 1}, first = {&last, 2};
  for (Node* node = &first; node; node = node->next) out[0] += node->value;

  int own = 7;
  Merged merged[2] = {{0, 4}, {0, 5}};
  merged[0].anywhere = *in ? &own : (int*)out;
  out[1] = *merged[*in - 1].anywhere + merged[0].value;
  out[2] = merged[*in].anywhere ? 0 : merged[*in].value;

  Either either = {.merged = {0, 1}};
  out[3] = either.merged.anywhere ? 0 : either.merged.value;
  const Node copy = kLast;
  out[4] = copy.next ? 0 : copy.value;
}
