// Pointers that are chosen, compared, stored and returned at run time.

//@ run ping_pong
//@ arg a = 1, 2, 3
//@ arg b = zeros:3
//@ arg steps = 3
//@ expect a = 4, 8, 12
//@ expect b = 8, 16, 24
kernel void ping_pong(global int* a, global int* b, int steps) {
  global int *from = a, *to = b;
  while (steps--) {
    for (int i = 0; i < 3; ++i) to[i] = 2 * from[i];
    global int* swap = from;
    from = to;
    to = swap;
  }
}

constant int kPrimes[] = {2, 3, 5, 7}, kSquares[] = {0, 1, 4, 9};
constant int* constant kTables[] = {kPrimes, kSquares};

//@ run tables global=4
//@ arg given = 10, 20, 30, 40
//@ arg out = zeros:8
//@ expect out = 2, 20, 5, 40, 7, 4, 3, 0
kernel void tables(constant int* given, global int* out) {
  int i = get_global_id(0);
  constant int* table = i % 2 ? given : kPrimes;
  out[i] = table[i];
  out[4 + i] = kTables[i % 2][3 - i];
}

int* Larger(int* a, int* b) { return *a > *b ? a : b; }
void Advance(global int** cursor, int step) { *cursor += step; }

typedef struct Node {
  struct Node* next;
  int value;
} Node;

typedef struct {
  global int* output;
  constant int* table;
  int count;
} Context;

void Put(Context* context, int value) { context->output[context->count++] = value; }

//@ run stored
//@ arg out = zeros:7
//@ arg x = 3
//@ expect out = 3, 104, 12, 7, 8, 0, 99
kernel void stored(global int* out, int x) {
  int y = 4;
  *Larger(&x, &y) += 100;
  Context context = {out, kPrimes};
  Put(&context, x);
  Put(&context, y);

  Node last = {0, 5}, middle = {&last, 4}, first = {&middle, x};
  int sum = 0;
  for (Node* node = &first; node; node = node->next) sum += node->value;
  Put(&context, sum);
  Context copy = context;
  Put(&copy, copy.table[x]);
  Put(&copy, sizeof(Node*));

  Advance(&out, 2 * x);
  *out = 99;
}

//@ run identity
//@ arg a = 1, 2, 3, 4
//@ arg b = 5, 6, 7, 8
//@ arg maybe = null
//@ arg out = zeros:8
//@ expect out = 0, 1, -1, 4321, 3, 4, 3, 1
kernel void identity(global int* a, global int* b, global int* maybe, global int* out) {
  out[0] = a == b;
  out[1] = a + 1 != b;
  out[2] = maybe ? *maybe : -1;
  int digits = 0;
  for (global int* p = a + 3; p >= a; --p) digits = digits * 10 + *p;
  out[3] = digits;
  out[4] = &a[3] - a;
  out[5] = (uintptr_t)(a + 1) % 16;
  out[6] = *(global int*)((uintptr_t)a + 8);
  out[7] = a - 1 - a == -1;
}

// It must compile, though it cannot run.
kernel void null_and_endless(global int* out) {
  *out = *(global int*)0;
  for (;;) {
  }
}
