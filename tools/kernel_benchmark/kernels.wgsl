// kernels.cl in WGSL. A kernel's parameters are its bindings, in order.

const kGroup = 256u;
const kTile = 16u;

@group(0) @binding(0) var<storage> floats: array<f32>;
@group(0) @binding(0) var<storage> words: array<u32>;
@group(0) @binding(1) var<storage, read_write> out_floats: array<f32>;
@group(0) @binding(1) var<storage, read_write> out_words: array<u32>;
@group(0) @binding(2) var<uniform> count: u32;

@group(0) @binding(1) var<storage> second_factor: array<f32>;
@group(0) @binding(2) var<storage, read_write> product: array<f32>;
@group(0) @binding(3) var<uniform> n: u32;
var<workgroup> a_tile: array<array<f32, kTile>, kTile>;
var<workgroup> b_tile: array<array<f32, kTile>, kTile>;

@compute @workgroup_size(kTile, kTile)
fn matrix_product(@builtin(local_invocation_id) id: vec3u, @builtin(global_invocation_id) at: vec3u) {
  var sum = 0f;
  for (var start = 0u; start < n; start += kTile) {
    a_tile[id.y][id.x] = floats[at.y * n + start + id.x];
    b_tile[id.y][id.x] = second_factor[(start + id.y) * n + at.x];
    workgroupBarrier();
    for (var k = 0u; k < kTile; k++) { sum += a_tile[id.y][k] * b_tile[k][id.x]; }
    workgroupBarrier();
  }
  product[at.y * n + at.x] = sum;
}

var<workgroup> partial_sums: array<u32, kGroup>;

@compute @workgroup_size(kGroup)
fn reduce(@builtin(local_invocation_index) id: u32, @builtin(workgroup_id) group: vec3u,
          @builtin(num_workgroups) groups: vec3u) {
  var sum = 0u;
  for (var i = group.x * kGroup + id; i < count; i += groups.x * kGroup) { sum += words[i]; }
  partial_sums[id] = sum;
  for (var step = kGroup / 2; step > 0; step /= 2) {
    workgroupBarrier();
    if id < step { partial_sums[id] += partial_sums[id + step]; }
  }
  if id == 0 { out_words[group.x] = partial_sums[0]; }
}

@group(0) @binding(2) var<storage, read_write> totals: array<u32>;

@compute @workgroup_size(kGroup)
fn scan_groups(@builtin(local_invocation_index) id: u32, @builtin(workgroup_id) group: vec3u) {
  partial_sums[id] = words[group.x * kGroup + id];
  for (var step = 1u; step < kGroup; step *= 2) {
    workgroupBarrier();
    var before = 0u;
    if id >= step { before = partial_sums[id - step]; }
    workgroupBarrier();
    partial_sums[id] += before;
  }
  out_words[group.x * kGroup + id] = partial_sums[id];
  if id == kGroup - 1 { totals[group.x] = partial_sums[id]; }
}

@group(0) @binding(0) var<storage, read_write> sums: array<u32>;
@group(0) @binding(1) var<storage> scanned_totals: array<u32>;

@compute @workgroup_size(kGroup)
fn add_earlier_groups(@builtin(global_invocation_id) at: vec3u, @builtin(workgroup_id) group: vec3u) {
  if group.x > 0 { sums[at.x] += scanned_totals[group.x - 1]; }
}

@compute @workgroup_size(kTile, kTile)
fn stencil(@builtin(global_invocation_id) at: vec3u) {
  let side = i32(count);
  let x = i32(at.x);
  let y = i32(at.y);
  let around = floats[y * side + max(x - 1, 0)] + floats[y * side + min(x + 1, side - 1)] +
               floats[max(y - 1, 0) * side + x] + floats[min(y + 1, side - 1) * side + x];
  out_floats[y * side + x] = 0.5 * floats[y * side + x] + 0.125 * around;
}

var<workgroup> padded_tile: array<array<f32, kTile + 1>, kTile>;

@compute @workgroup_size(kTile, kTile)
fn transpose(@builtin(local_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let corner = group.xy * kTile;
  padded_tile[id.y][id.x] = floats[(corner.y + id.y) * count + corner.x + id.x];
  workgroupBarrier();
  out_floats[(corner.x + id.y) * count + corner.y + id.x] = padded_tile[id.x][id.y];
}

var<workgroup> bins: array<atomic<u32>, kGroup>;

@compute @workgroup_size(kGroup)
fn histogram(@builtin(local_invocation_index) id: u32, @builtin(global_invocation_id) at: vec3u,
             @builtin(num_workgroups) groups: vec3u) {
  for (var i = at.x; i < count; i += groups.x * kGroup) {
    let four = unpack4xU8(words[i]);
    atomicAdd(&bins[four.x], 1);
    atomicAdd(&bins[four.y], 1);
    atomicAdd(&bins[four.z], 1);
    atomicAdd(&bins[four.w], 1);
  }
  workgroupBarrier();
  out_words[at.x] = atomicLoad(&bins[id]);
}

@group(0) @binding(0) var<storage> bodies: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> accelerations: array<vec4f>;
var<workgroup> near: array<vec4f, kGroup>;

@compute @workgroup_size(kGroup)
fn n_body(@builtin(local_invocation_index) id: u32, @builtin(global_invocation_id) at: vec3u) {
  let position = bodies[at.x].xyz;
  var acceleration = vec3f();
  for (var start = 0u; start < count; start += kGroup) {
    near[id] = bodies[start + id];
    workgroupBarrier();
    for (var i = 0u; i < kGroup; i++) {
      let way = near[i].xyz - position;
      let inverse = inverseSqrt(way.x * way.x + way.y * way.y + way.z * way.z + 0.01);
      acceleration += way * (near[i].w * inverse * inverse * inverse);
    }
    workgroupBarrier();
  }
  accelerations[at.x] = vec4(acceleration, 0);
}

const kRoundConstants = array<u32, 64>(
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2);
const kInitialHash = array<u32, 8>(0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                   0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19);

fn right(x: u32, bits: u32) -> u32 { return (x >> bits) | (x << (32 - bits)); }

fn digest(message: ptr<function, array<u32, 8>>) {
  var w = array<u32, 16>(0, 0, 0, 0, 0, 0, 0, 0, 0x80000000, 0, 0, 0, 0, 0, 0, 256);
  var s = kInitialHash;
  for (var i = 0; i < 8; i++) { w[i] = message[i]; }
  for (var i = 0; i < 64; i++) {
    if i >= 16 {
      let p = w[(i + 1) & 15];
      let q = w[(i + 14) & 15];
      w[i & 15] += (right(p, 7) ^ right(p, 18) ^ (p >> 3)) + w[(i + 9) & 15] +
                   (right(q, 17) ^ right(q, 19) ^ (q >> 10));
    }
    let first = s[7] + (right(s[4], 6) ^ right(s[4], 11) ^ right(s[4], 25)) +
                ((s[4] & s[5]) ^ (~s[4] & s[6])) + kRoundConstants[i] + w[i & 15];
    let second = (right(s[0], 2) ^ right(s[0], 13) ^ right(s[0], 22)) +
                 ((s[0] & s[1]) ^ (s[0] & s[2]) ^ (s[1] & s[2]));
    for (var j = 7; j > 0; j--) { s[j] = s[j - 1]; }
    s[4] += first;
    s[0] = first + second;
  }
  for (var i = 0; i < 8; i++) { message[i] = kInitialHash[i] + s[i]; }
}

@compute @workgroup_size(kGroup)
fn sha256(@builtin(global_invocation_id) at: vec3u) {
  var message: array<u32, 8>;
  message[0] = words[at.x];
  for (var round = 0u; round < count; round++) { digest(&message); }
  for (var i = 0u; i < 8; i++) { out_words[at.x * 8 + i] = message[i]; }
}

@compute @workgroup_size(kGroup)
fn waves(@builtin(global_invocation_id) at: vec3u) {
  let x = floats[at.x];
  var sum = 0f;
  for (var term = 1u; term <= count; term++) {
    let k = f32(term);
    sum += sin(k * x * 6) * exp(-x / k) * pow(x + k, -0.75);
  }
  out_floats[at.x] = sum;
}

@compute @workgroup_size(kGroup)
fn touch(@builtin(global_invocation_id) at: vec3u) { sums[at.x] = 1; }
