// A constant keeps its alignment when its address escapes, though its buffer has less.
//@ requires addresses
//@ skip opencl each launch is a program of its own, and NVIDIA's constant addresses hold only in one

constant char kBytes[] = {1, 2, 3};
constant int kNear[] __attribute__((aligned(256))) = {10, 11};
constant int kFar[] __attribute__((aligned(2048))) = {20, 21};
constant int* constant kBoth[] __attribute__((aligned(512))) = {kNear, kFar + 1};

//@ run keep
//@ arg kept = 0*4
//@ arg values = 0*2
//@ expect values = 11, 21
kernel void keep(global ulong* kept, global int* values) {
  kept[0] = (ulong)kBytes;
  kept[1] = (ulong)kNear;
  kept[2] = (ulong)kFar;
  kept[3] = (ulong)kBoth;
  values[0] = kBoth[values[0]][1];
  values[1] = kBoth[values[1] + 1][0];
}

//@ run follow
//@ arg kept = previous
//@ arg out = 0*7
//@ expect out = 0, 0, 0, 3, 10, 21, 1
kernel void follow(global ulong* kept, global int* out) {
  out[0] = kept[1] % 256;
  out[1] = kept[2] % 2048;
  out[2] = kept[3] % 512;
  out[3] = ((constant char*)kept[0])[2];
  out[4] = ((constant int*)kept[1])[0];
  out[5] = ((constant int*)kept[2])[1];
  out[6] = ((constant ulong*)kept[3])[1] == kept[2] + 4;
}
