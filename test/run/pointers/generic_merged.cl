// Generic pointers whose space is chosen at run time.
//@ options -cl-std=CL2.0

typedef struct {
  int* data;
  int count;
} Slice;

int Last(Slice slice) { return slice.data[slice.count - 1]; }
int* Pick(int which, int* a, int* b, int* c) { return which == 0 ? a : which == 1 ? b : c; }

//@ run merged
//@ arg data = 1, 2
//@ arg out = zeros:9
//@ expect data = 1, 3
//@ expect out = 3, 21, 201, 1, 0, 0, 0, 1, 0
kernel void merged(global int* data, global int* out) {
  local int shared[2];
  shared[1] = 20;
  int own[2] = {100, 200};
  for (int i = 0; i < 3; ++i) {
    int* pointer = Pick(i, data, shared, own);
    ++pointer[1];
    out[i] = Last((Slice){pointer, 2});
    out[3 + i] = to_global(pointer) != 0;
    out[6 + i] = pointer + 1 == (int*)&shared[1];
  }
}
