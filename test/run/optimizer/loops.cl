// Loops that -O2 unrolls or hoists code from, and some that it must leave alone. Every level must
// give the same values.
//@ variant O2 -O2
//@ variant O1
//@ variant O0 -cl-opt-disable
//@ golden opencl

int weigh(int value, int weight) { return value * weight; }

//@ run unrolled
//@ arg in = 1..8
//@ arg out = zeros:4
//@ expect out = 44, 12, 4, 3
kernel void unrolled(global const int* in, global int* out) {
  for (int i = 1; i < 6; i += 2) out[0] += weigh(in[i], i);
  for (int i = 7; i >= 2; i -= 4) out[1] += in[i];
  // The test runs once more than the body.
  for (int i = 0; out[2]++, i < 3; i++) out[3]++;
}

// The inner loop's counter is not reset, so that loop runs only the first time.
//@ run shared_counter
//@ arg out = 0
//@ expect out = 3
kernel void shared_counter(global int* out) {
  int j = 0;
  for (int i = 0; i < 2; i++) {
    for (; j < 3; j++) ++*out;
  }
}

//@ run with_jumps
//@ arg out = zeros:2
//@ arg stop = 2
//@ expect out = 1, 4
kernel void with_jumps(global int* out, int stop) {
  for (int i = 0; i < 4; i++) {
    if (i == stop) break;
    out[0] += i;
  }
  for (int i = 0; i < 4; i++) {
    if (i == stop) continue;
    out[1] += i;
  }
}

// The division leaves the loop, and must be harmless when there is no trip.
//@ run partly_unrolled
//@ arg out = 0
//@ arg count = 0
//@ expect out = 0
//@ run partly_unrolled
//@ arg out = 0
//@ arg count = 7
//@ expect out = 91
kernel void partly_unrolled(global int* out, int count) {
#pragma unroll 4
  for (int i = 0; i < count; i++) *out += 70 / count + i;
}
