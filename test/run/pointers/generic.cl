// The generic address space, where each pointer has one space at a time.
//@ options -cl-std=CL2.0

int Sum(const int* values, int count) {
  int sum = 0;
  for (const int* end = values + count; values != end; ++values) sum += *values;
  return sum;
}

int* Second(int* values) { return values ? values + 1 : 0; }
void Point(int** pointer, int* target) { *pointer = target; }
int SpaceOf(int* pointer) { return to_global(pointer) ? 1 : to_local(pointer) ? 2 : 3; }

typedef struct {
  int* data;
  int count;
} Slice;

//@ run spaces
//@ arg data = 1, 2, 3
//@ arg out = zeros:7
//@ expect out = 6, 30, 300, 222, 123, 5, 0
kernel void spaces(global int* data, global int* out) {
  local int shared[2];
  shared[0] = 10;
  shared[1] = 20;
  int own[2] = {100, 200};
  out[0] = Sum(data, 3);
  out[1] = Sum(shared, 2);
  out[2] = Sum(own, 2);
  int* pointer;
  Point(&pointer, shared);
  out[3] = *Second(data) + *Second(pointer) + *Second(own);
  out[4] = SpaceOf(data) * 100 + SpaceOf(shared) * 10 + SpaceOf(own);
  Slice slice = {data + 1, 2};
  out[5] = Sum(slice.data, slice.count);
  out[6] = pointer == slice.data;
}
