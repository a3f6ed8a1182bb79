// Each work-group publishes a square, and the last one to arrive adds them up.
//@ options -cl-std=CL3.0 --msl-version 3.2
//@ run global=4 local=1
//@ arg squares = zeros:4
//@ arg arrived = 0
//@ arg sum = 0
//@ expect sum = 14
kernel void k(global int* squares, global atomic_int* arrived, global int* sum) {
  int group = get_group_id(0);
  squares[group] = group * group;
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  if (atomic_fetch_add(arrived, 1) != 3) return;
  *sum = squares[0] + squares[1] + squares[2] + squares[3];
}
