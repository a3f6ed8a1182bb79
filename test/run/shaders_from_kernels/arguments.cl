// What the code of a shader must know, though OpenCL leaves it to the launch.

// Three arguments are one buffer, and each access must see the one before it.
//@ run relay
//@ arg words = 1, 0
//@ arg bytes = same:words
//@ arg seen = same:words
//@ arg out = zeros:1
//@ expect words = 0x0207, 0x0207
//@ expect out = 0x0208
kernel void relay(global uint* words, global uchar* bytes, global const uint* seen, global uint* out) {
  uint before = seen[0];
  words[0] = 7;
  bytes[1] = 2;
  words[1] = seen[0];
  *out = before + seen[1];
}

// Values whose layouts a uniform buffer cannot have, and arguments that nothing uses.
//@ run values global=2 local=2
//@ arg unused = zeros:1
//@ arg small = -3
//@ arg wide = 0x100000005
//@ arg list = 1, 2, 3
//@ arg idle = local:4
//@ arg out = zeros:2
//@ expect out = 0x100000004, 0x100000005
typedef struct { int at[3]; } List;
kernel void values(global int* unused, char small, long wide, List list, local int* idle, global long* out) {
  out[get_global_id(0)] = wide + small + list.at[get_global_id(0) + 1];
}

int per_extra_row(int total) { return get_local_size(1) > 1 ? total / (get_local_size(1) - 1) : -1; }

// The division by zero never runs, so it must not stop the pipeline from being made.
//@ run sizes global=3 local=3
//@ arg out = 12, 0, 0
//@ expect out = -1, -1, 3
kernel void sizes(global int* out) {
  if (get_local_id(0) != 0) return;
  out[1] = get_local_size(1) > 1 ? 12 / (uint)(get_local_size(1) - 1) : -1;
  out[0] = per_extra_row(out[0]);
  out[2] = get_local_size(0);
}
