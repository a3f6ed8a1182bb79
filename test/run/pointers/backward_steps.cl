// On each trip `second` moves one variable nearer to the load: through a member, a call, an array
// and a variable that a callee reads. So the sixth trip is the first to read it.
//@ run
//@ arg first = 1, 2
//@ arg second = 10, 20
//@ arg out = zeros:6
//@ expect out = 1, 1, 1, 1, 1, 20

typedef struct {
  global int* near;
  global int* far;
} Pair;

global int* same(global int* p) { return p; }
global int* fetch(global int** p) { return *p; }

kernel void backward_steps(global int* first, global int* second, global int* out) {
  Pair pair = {first, first};
  global int* passed = first;
  global int* slots[2] = {first, first};
  global int* fetched = first;
  for (int trip = 0; trip < 6; ++trip) {
    out[trip] = *pair.near;
    pair.near = pair.far;
    pair.far = same(passed);
    passed = slots[trip & 1];
    slots[~trip & 1] = fetch(&fetched);
    fetched = second + 1;
  }
}
