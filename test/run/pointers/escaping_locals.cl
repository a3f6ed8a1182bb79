// The address of a function's local outlives the call, and seems to come back as its argument.

//@ options -cl-std=CL2.0
//@ run sort
//@ arg keys = 5, 4, 1, 3
//@ expect keys = 1, 3, 4, 5
typedef struct Node {
  int key;
  struct Node* next;
} Node;

Node* last_head;

static Node* merge(Node* a, Node* b) {
  Node head;
  Node* tail = last_head = &head;
  while (a && b) {
    Node** least = a->key < b->key ? &a : &b;
    tail = tail->next = *least;
    *least = tail->next;
  }
  tail->next = a ? a : b;
  return last_head->next;
}

kernel void sort(global int* keys) {
  Node nodes[4];
  Node* lists[4];
  __builtin_memset(lists, 0, sizeof lists);
  for (int i = 0; i < 4; ++i) {
    nodes[i] = (Node){keys[i], 0};
    lists[i] = &nodes[i];
  }
  for (int i = 1; i < 4; ++i) lists[0] = merge(lists[0], lists[i]);
  for (Node* node = lists[0]; node; node = node->next) *keys++ = node->key;
}

// A pointer to a local dies with its launch, so `last_head` does not make `counter` suspect.
//@ run count
//@ arg out = 0, 0
//@ expect out = 1, 41
int total = 40;
int* counter = &total;

kernel void count(global int* out) {
  out[0] = ++*counter - 40;
  out[1] = total;
}
