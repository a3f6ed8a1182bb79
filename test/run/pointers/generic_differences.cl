// A pointer that several spaces reach is subtracted from those that one does, generic or not.
//@ options -cl-std=CL3.0
//@ run differences
//@ arg out = 1, 0*7
//@ expect out = 1, 2, 3, 3, 2, 4, 1, 8
//@ run differences
//@ options -DFROM_INTEGER
//@ arg out = 1, 0*7
//@ expect out = 6, 2, 3, 3, 2, 4, 1, _
static global int counter;

int count(void) {
  extern global int counter;
  return counter;
}

kernel void differences(global long* out) {
  local long shared[8];
  long own[4];
  private long* named = own;
  long* to_local = out[0] ? (long*)shared : own;
  long* to_private = out[0] ? own : (long*)out;
  long* to_global = out[0] ? (long*)out : own;
  out[1] = to_local + 2 - shared;
  out[2] = shared + 3 - to_local;
  out[3] = to_private + 3 - named;
  out[4] = to_global + 2 - out;
  counter = 4;
  out[5] = count();
  long* only_local = shared;
  out[6] = to_local + 1 - only_local;
  out[7] = (size_t)(to_private + 1) - (size_t)own;
#if FROM_INTEGER
  *(long*)((size_t)to_local + 8) = 6;
  out[0] = shared[1];
#endif
}
