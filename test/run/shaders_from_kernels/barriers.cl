// Barriers that WGSL's uniformity analysis cannot prove.
//@ skip opencl PoCL 3.1 crashes on these

// The count comes from memory, and each turn passes the values one lane along.
//@ run rotate global=4 local=4
//@ arg values = 1, 2, 3, 4
//@ arg turns = 3
//@ expect values = 4, 1, 2, 3
//@ expect turns = 0
kernel void rotate(global int* values, global int* turns) {
  local int row[4];
  size_t lane = get_local_id(0);
  global int* own = &values[lane];
  while (*turns > 0) {
    row[lane] = *own;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    *own = row[(lane + 1) % 4];
    if (lane == 0) --*turns;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}

// The conditions differ between work-items, which is legal because none reaches a barrier.
//@ run unreached global=4 local=4
//@ arg out = zeros:4
//@ arg waits = 0
//@ expect out = 100, 11, 102, 33
kernel void unreached(global int* out, int waits) {
  int lane = get_local_id(0);
  if (lane % 2 == 0) {
    if (waits) barrier(CLK_LOCAL_MEM_FENCE);
    out[lane] = 100 + lane;
    return;
  }
  for (int turn = 0; turn < lane; ++turn) {
    out[lane] += 11;
    if (waits) barrier(CLK_LOCAL_MEM_FENCE);
  }
}

int sum_of(local int* row, int value) {
  row[get_local_id(0)] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = row[0] + row[1];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (sum > 100) return 100;
  return sum;
}

// Each workgroup runs its own list of steps: 1 sums, 2 adds 10, 3 skips the next, and 0 stops.
//@ run interpret global=4 local=2
//@ arg steps = 1, 2, 3, 1, 1, 0,  2, 1, 1, 1, 1, 2
//@ arg values = 1, 2, 3, 4
//@ arg row = local:8
//@ expect values = 26, 26, -110, -110
kernel void interpret(global int* steps, global int* values, local int* row) {
  size_t id = get_global_id(0);
  int value = values[id];
  for (int at = 0; at < 6; ++at) {
    switch (steps[get_group_id(0) * 6 + at]) {
      case 0:
        values[id] = value;
        return;
      case 1:
        value = sum_of(row, value);
        break;
      case 3:
        ++at;
        continue;
      default:
        value += 10;
    }
  }
  values[id] = -value;
}
