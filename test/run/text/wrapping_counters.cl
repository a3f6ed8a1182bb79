// Loops that end when an unsigned counter wraps. NVIDIA's OpenCL miscounted each of them, and its
// Vulkan the last.
//@ options --workarounds +wrapping_counters,+wrapping_loops

//@ run
//@ arg in = 0, 1, 2, 3, 4
//@ arg out = zeros:7
//@ expect out = 4294967295, 4, 4294967295, 183, 3, 0, 6
kernel void count(global const uint* in, global ulong* out) {
  uint i = 3 + in[0], trips = 0;
  for (; i < 4294967195u + in[0]; --i) trips += in[i & 3] <= 4;
  out[0] = i;
  out[1] = trips;

  uint j = 3 + in[0], sum = in[1];
  do {
    sum = sum * 3 + j;
    --j;
  } while (j <= 3 + in[0]);
  out[2] = j;
  out[3] = sum;

  const ulong first = -3UL + in[0];
  ulong k = first;
  trips = 0;
  do {
    ++trips;
  } while (++k >= first);
  out[4] = trips;
  out[5] = k;

  uint m = 3 + in[0];
  for (sum = 0; m < 4294967195u; --m) sum += in[m & 3];
  out[6] = sum;
}
