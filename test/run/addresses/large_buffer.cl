// lavapipe binds at most 128 MiB, so there this launch takes its buffers by address.
//@ requires addresses
//@ run
//@ arg large = zeros:2100000
//@ arg out = 0
//@ expect out = 7
kernel void reach_the_end(global volatile int16* large, global int* out) {
  large[2099999] = 7;
  *out = large[2099999].sf + large[0].s0;
}
