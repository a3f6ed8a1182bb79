// The first local allocation can lie at address 0, and is not null for that.
//@ options -cl-std=CL3.0
//@ run
//@ arg out = 1, 0*7
//@ arg first = local:8
//@ expect out = 1, 1, 1, 5, 1, 1, 1, 4
typedef struct { local int* pointer; } Holder;

kernel void k(global int* out, local int* first) {
  local int* maybe = out[0] ? first : 0;
  local int* never = out[0] ? 0 : first;
  out[1] = maybe != 0;
  out[2] = never == 0;

  int* generic_pointers[2] = {out, maybe};
  *generic_pointers[out[0]] = 5;
  out[3] = first[0];
  out[4] = to_local(generic_pointers[out[0]]) != 0;

  Holder holders[2] = {{first}};
  out[5] = holders[out[0]].pointer == 0 && holders[1 - out[0]].pointer == first;
  out[6] = (size_t)never == 0 && (size_t)maybe != 0;
  out[7] = (size_t)(maybe + 1) - (size_t)first;
}
