// The address of a constant means the same in a later launch, of a kernel that never names it.
//@ requires addresses
//@ skip opencl each launch is a program of its own, and NVIDIA's constant addresses hold only in one

//@ run keep
//@ arg kept = 0*3
//@ run follow
//@ arg kept = previous
//@ arg out = 0*3
//@ expect out = 30, 105, 111
constant int kTable[] = {10, 20, 30};
constant char* constant kWords[] = {"one", "two"};
kernel void keep(global ulong* kept) {
  ((constant int* global*)kept)[0] = kTable + 1;
  kept[1] = (ulong)"hi";
  kept[2] = (ulong)kWords;
}
kernel void follow(global ulong* kept, global int* out) {
  out[0] = ((constant int* global*)kept)[0][1];
  out[1] = ((constant char*)kept[1])[1];
  out[2] = ((constant char* constant*)kept[2])[1][2];
}
