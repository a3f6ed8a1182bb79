// Program-scope variables that point to each other, from the start and as launches leave them.
//@ options -cl-std=CL2.0

typedef struct Node {
  int value;
  struct Node* next;
} Node;

extern Node ring;
Node pool[4] = {{1, &pool[1]}, {2, &ring}};
Node ring = {3, pool};
Node* head = &ring;
int numbers[] = {10, 20, 30};
global int* global cursor = numbers + 1;
global int* const kLast = &numbers[2];
struct __attribute__((packed)) { char tag; global int* target; } odd = {1, &numbers[0]};
union { int number; global char* bytes; } either = {.bytes = (global char*)numbers + 8};

__attribute__((reqd_work_group_size(2, 1, 1)))
kernel void push(int value) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_global_id(0) != 0) return;
  Node* node = &pool[2];
  *node = (Node){value, head};
  head = node;
  *cursor++ += 1;
}

kernel void walk(global int* out) {
  Node* node = head;
  for (int at = 0; at < 5; ++at, node = node->next) *out++ = node->value;
  global int* both[] = {&numbers[1], kLast};
  out[0] = *cursor;
  out[1] = cursor == both[1];
  out[2] = *both[0] + *odd.target + *either.bytes;
}

//@ run walk
//@ arg out = zeros:8
//@ expect out = 3, 1, 2, 3, 1,  20, 0, 60
//@ run push global=2
//@ arg value = 9
//@ run walk
//@ arg out = zeros:8
//@ expect out = 9, 3, 1, 2, 3,  30, 1, 61

// A list of constant pointers is itself a constant.
//@ run list_of_constants
//@ arg out = 1
//@ expect out = 48
int target = 41;
int* const kTarget = &target;
kernel void list_of_constants(global int* out) {
  struct { int* at[3]; int step; } list = {{0, kTarget, 0}, 7};
  *out = *list.at[*out] + list.step;
}
