// A pointer to a struct that is never defined may be passed about, but not followed.

struct Undefined;

kernel void follows(global struct Undefined* unknown, global int* out) {
  *out = unknown != 0;
  *out = unknown->member;  //@ error incomplete definition
}
