// So many copies of `idle` are asked for that the pointer analysis starts again, and gives all the
// calls of a function the same locals.

// `leaf` runs four times, and adds 1 to every key. `lower` gives 1 + 2, and `upper` twice that and
// 10 + 4. `through` adds to whichever buffer it is given.
//@ run sum
//@ arg a = 0, 100
//@ arg b = 0, 200
//@ expect a = 20, 101
//@ expect b = 11, 202
typedef struct Node {
  int key;
  struct Node* next;
} Node;

static void leaf(Node* node) {
  for (; node; node = node->next) ++node->key;
}

static int lower(Node** top) {
  Node own = {1, *top};
  *top = &own;
  leaf(*top);
  leaf(*top);
  *top = own.next;
  return own.key;
}

static int upper(Node** top) {
  Node own = {10, *top};
  *top = &own;
  int total = lower(top);
  total += lower(top);
  *top = own.next;
  return total + own.key;
}

static void add(global int** cell, int amount) { (*cell)[1] += amount; }

static void through(global int* buffer, int amount) {
  global int* cell = buffer;
  add(&cell, amount);
}

#define TIMES_4(text) text text text text
#define TIMES_256(text) TIMES_4(TIMES_4(TIMES_4(TIMES_4(text))))

static void idle(int* p) {
  TIMES_256(p += 1; p -= 1;)
  *p = 0;
}

kernel void sum(global int* a, global int* b) {
  Node first = {7};
  Node* top = &first;
  a[0] = upper(&top);
  b[0] = top->key;
  through(a, 1);
  through(b, 2);
  TIMES_256({ int unused; idle(&unused); })
}
