// A pointer to the elements of a local table can be in any of its rows. It sees the same memory as
// the table's own indices do.
//@ run global=3 local=3
//@ arg out = zeros:6
//@ expect out = 11.5, 21.5, 1.5,  -3, -1, -2
void fill(local float* row, int count, float first) {
  for (int i = 0; i < count; ++i) row[i] = first + i;
}

kernel void k(global float* out) {
  local float table[3][5];
  local int least[3][2];
  const int id = get_local_id(0), next = (id + 1) % 3;
  fill(table[id], 5, 10 * id + 0.5f);
  local int* own = least[id];
  for (int i = 0; i < 2; ++i) own[i] = 7;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_min(&least[next][1], -1 - id);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = table[next][1];
  out[3 + id] = least[id][1];
}
