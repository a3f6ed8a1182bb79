// Ordinary kernels, written as a textbook would and tuned for no device.

#define GROUP 256
#define TILE 16

kernel void matrix_product(global const float* a, global const float* b, global float* c, int n) {
  local float a_tile[TILE][TILE];
  local float b_tile[TILE][TILE];
  const int x = get_local_id(0), y = get_local_id(1);
  const int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k) sum += a_tile[y][k] * b_tile[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

kernel void reduce(global const uint* values, global uint* sums, uint count) {
  local uint partial[GROUP];
  const size_t id = get_local_id(0);
  uint sum = 0;
  for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) sum += values[i];
  partial[id] = sum;
  for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < step) partial[id] += partial[id + step];
  }
  if (id == 0) sums[get_group_id(0)] = partial[0];
}

// The inclusive prefix sums within each workgroup, and each workgroup's total.
kernel void scan_groups(global const uint* values, global uint* sums, global uint* totals) {
  local uint partial[GROUP];
  const uint id = get_local_id(0);
  partial[id] = values[get_global_id(0)];
  for (uint step = 1; step < GROUP; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint before = id >= step ? partial[id - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    partial[id] += before;
  }
  sums[get_global_id(0)] = partial[id];
  if (id == GROUP - 1) totals[get_group_id(0)] = partial[id];
}

kernel void add_earlier_groups(global uint* sums, global const uint* scanned_totals) {
  if (get_group_id(0) > 0) sums[get_global_id(0)] += scanned_totals[get_group_id(0) - 1];
}

kernel void stencil(global const float* in, global float* out, int n) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float around = in[y * n + max(x - 1, 0)] + in[y * n + min(x + 1, n - 1)] +
                       in[max(y - 1, 0) * n + x] + in[min(y + 1, n - 1) * n + x];
  out[y * n + x] = 0.5f * in[y * n + x] + 0.125f * around;
}

kernel void transpose(global const float* in, global float* out, int n) {
  local float tile[TILE][TILE + 1];
  const int x = get_local_id(0), y = get_local_id(1);
  const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
  tile[y][x] = in[(top + y) * n + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(left + y) * n + top + x] = tile[x][y];
}

// Each workgroup counts bytes in a row of its own.
kernel void histogram(global const uchar4* bytes, global uint* rows, uint count) {
  local uint bins[GROUP];
  bins[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < count; i += get_global_size(0)) {
    const uchar4 four = bytes[i];
    atomic_inc(&bins[four.x]);
    atomic_inc(&bins[four.y]);
    atomic_inc(&bins[four.z]);
    atomic_inc(&bins[four.w]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  rows[get_global_id(0)] = bins[get_local_id(0)];
}

// A body is a position and a mass.
kernel void n_body(global const float4* bodies, global float4* accelerations, int count) {
  local float4 tile[GROUP];
  const float3 position = bodies[get_global_id(0)].xyz;
  float3 acceleration = 0;
  for (int start = 0; start < count; start += GROUP) {
    tile[get_local_id(0)] = bodies[start + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < GROUP; ++i) {
      const float3 way = tile[i].xyz - position;
      const float inverse = rsqrt(way.x * way.x + way.y * way.y + way.z * way.z + 0.01f);
      acceleration += way * (tile[i].w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[get_global_id(0)] = (float4)(acceleration, 0);
}

constant uint kRoundConstants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};
constant uint kInitialHash[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

uint right(uint x, uint bits) { return rotate(x, 32 - bits); }

// Replaces a message of 32 bytes by its SHA-256 digest.
void digest(uint* message) {
  uint w[16] = {0, 0, 0, 0, 0, 0, 0, 0, 0x80000000, 0, 0, 0, 0, 0, 0, 256};
  uint s[8];
  for (int i = 0; i < 8; ++i) {
    w[i] = message[i];
    s[i] = kInitialHash[i];
  }
#pragma unroll
  for (int i = 0; i < 64; ++i) {
    if (i >= 16) {
      const uint p = w[(i + 1) & 15], q = w[(i + 14) & 15];
      w[i & 15] += (right(p, 7) ^ right(p, 18) ^ (p >> 3)) + w[(i + 9) & 15] +
                   (right(q, 17) ^ right(q, 19) ^ (q >> 10));
    }
    const uint first = s[7] + (right(s[4], 6) ^ right(s[4], 11) ^ right(s[4], 25)) +
                       ((s[4] & s[5]) ^ (~s[4] & s[6])) + kRoundConstants[i] + w[i & 15];
    const uint second = (right(s[0], 2) ^ right(s[0], 13) ^ right(s[0], 22)) +
                        ((s[0] & s[1]) ^ (s[0] & s[2]) ^ (s[1] & s[2]));
    for (int j = 7; j > 0; --j) s[j] = s[j - 1];
    s[4] += first;
    s[0] = first + second;
  }
  for (int i = 0; i < 8; ++i) message[i] = kInitialHash[i] + s[i];
}

kernel void sha256(global const uint* seeds, global uint* digests, int rounds) {
  uint message[8] = {seeds[get_global_id(0)]};
  for (int round = 0; round < rounds; ++round) digest(message);
  for (int i = 0; i < 8; ++i) digests[get_global_id(0) * 8 + i] = message[i];
}

kernel void waves(global const float* in, global float* out, int terms) {
  const float x = in[get_global_id(0)];
  float sum = 0;
  for (int k = 1; k <= terms; ++k) sum += sin(k * x * 6) * exp(-x / k) * pow(x + k, -0.75f);
  out[get_global_id(0)] = sum;
}

kernel void touch(global uint* out) { out[get_global_id(0)] = 1; }
