// A device that cannot give the size refuses the launch.
//@ options -cl-std=CL2.0
//@ requires subgroups
//@ skip opencl a device that lacks the size fails the build

//@ run global=64 local=64
//@ arg out = zeros:64
//@ expect out = 32*64
__attribute__((intel_reqd_sub_group_size(32)))
kernel void count_lanes(global uint* out) {
  out[get_global_id(0)] = sub_group_reduce_add(1u);
}
