// A size_t that has wrapped below zero steps back from a pointer, as on vendors' drivers.
int Before(const int* middle, size_t id) { return middle[id - 2]; }

//@ run global=1
//@ arg words = 1..16
//@ arg step = 1
//@ arg out = 0*4
//@ expect out = 8, 8, 7, 5
kernel void step_back(global int* words, uint step, global int* out) {
  const size_t id = get_global_id(0);
  int copy[16];
  for (int i = 0; i < 16; ++i) copy[i] = words[i];
  const int* middle = copy + 8;
  out[0] = (words + 8)[id - step];
  out[1] = middle[id - step];
  out[2] = Before(middle, id);
  out[3] = vload4(id - step, middle).x;
}
