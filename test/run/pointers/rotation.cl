// What a pointer may reach passes to one more variable on each trip round the loop.

//@ run rotate_pointers
//@ arg a = 1, 2, 3, 4
//@ arg b = 10, 20, 30, 40
//@ arg out = 5, 0, 0, 0, 0
//@ expect out = 1, 1, 1, 20, 30
kernel void rotate_pointers(global int* a, global int* b, global int* out) {
  global int *p = a, *q = a, *r = a, *s = b;
  const int trips = out[0];
  for (int i = 0; i < trips; ++i) {
    out[i] = *p;
    p = q;
    q = i < 100 ? r : out;
    r = ++s;
    if (i == 2) s = b;
  }
}
