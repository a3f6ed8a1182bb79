// vload3 and vstore3 step by three elements, and their aligned half forms by four.

//@ run vectors
//@ arg in = 0..17
//@ arg out = -1*16
//@ expect out = -1, -1, -1, 7, 8, 9, -1, -1, 9..16
kernel void vectors(constant short* in, global short* out) {
  vstore3(vload3(2, in + 1), 1, out);
  vstore8(vload8(1, in + 1), 1, out);
}

//@ run halves
//@ arg bits = 0*4, 0x3c00, 0x0001, 0xfbff, 0*5
//@ arg out = zeros:3
//@ expect out = 1, 0x1p-24, -65504
//@ expect bits = 0x3c01, 0x0002, 0xfbff, 0, 0x3c00, 0x0001, 0xfbff, 0, 0x3c00, 0x0001, 0xfc00, 0
kernel void halves(global ushort* bits, global float* out) {
  global half* h = (global half*)bits;
  const float3 v = vloada_half3(1, h);
  vstore3(v, 0, out);
  vstore_half3_rtp(v * 1.0001f, 0, h);
  vstorea_half3_rtn(v * 1.0001f, 2, h);
}

// There are fewer work-items than elements, and they do not divide them.
//@ run copies global=2,2 local=2,2
//@ arg in = 0..13
//@ arg out = zeros:21
//@ expect out = 0, 0, 0, 2, 0, 0, 4, 0, 0, 6, 0, 0, 8, 0, 0, 10, 0, 0, 12, 0, 0
kernel void copies(global const int* in, global int* out) {
  local int tile[7];
  prefetch(in, 14);
  event_t event = async_work_group_strided_copy(tile, in, 7, 2, 0);
  wait_group_events(1, &event);
  event = async_work_group_strided_copy(out, tile, 7, 3, 0);
  wait_group_events(1, &event);
}

// Three-lane vectors are copied as if they had four.
//@ run fourth_lanes global=2 local=2
//@ arg in = 1..8
//@ arg out = zeros:8
//@ expect out = 1..8
kernel void fourth_lanes(global const int* in, global int* out) {
  local int3 tile[2];
  event_t event = async_work_group_copy(tile, (global const int3*)in, 2, 0);
  wait_group_events(1, &event);
  event = async_work_group_copy((global int3*)out, tile, 2, 0);
  wait_group_events(1, &event);
}

// An event fills the bytes that sizeof counts.
//@ run cleared_events
//@ arg in = 0, 1, 2, 3
//@ arg out = zeros:2
//@ expect out = 3, 0
kernel void cleared_events(global const int* in, global int* out) {
  local int copy[4];
  event_t events[2];
  __builtin_memset(events, 0, sizeof events);
  events[0] = async_work_group_copy(copy, in, 4, events[in[1]]);
  wait_group_events(1, events);
  out[0] = copy[3];
  out[1] = (char*)&events[in[1]] - (char*)events - sizeof(event_t);
}
