// Workgroup sizes and arrays follow the overrides, and so do zeroing and the clamps on indices.
//@ variant baked
//@ variant kept --keep-overrides

// Each workgroup dirties its memory, which the next one must not see. Its results are the sum of
// what it found at the start, the sum of 1 to `length`, its size, and what a wild index reads.
//@ run fill workgroups=3
//@ arg out = 0*12
//@ expect out = (0, 45, 4, 9)*3

//@ run fill workgroups=3
//@ options --override width=3 --override height=2 --override length=40
//@ arg out = 0*12
//@ expect out = (0, 820, 6, 40)*3

//@ run shapes workgroups=2
//@ options --override width=5 --override rows=7
//@ arg out = 0*8
//@ expect out = (0, 42, 5, 70)*2

override width = 4;
override height = 1;
override length = u32(width * height) * 2 + 1;
override rows = 0u;

struct Particle { position: vec3f, mass: f32, is_alive: bool }

var<workgroup> tile: array<u32, length>;
var<workgroup> invocations: atomic<u32>;
var<workgroup> grid: array<array<u32, 3>, rows>;
var<workgroup> counters: array<atomic<u32>, clamp(width % 4, 2, 9)>;
var<workgroup> particles: array<Particle, rows>;
@group(0) @binding(0) var<storage, read_write> out: array<u32>;

fn sum(values: ptr<workgroup, array<u32, length>>) -> u32 {
  var total = 0u;
  for (var i = 0u; i < length; i++) { total += values[i]; }
  return total;
}

@compute @workgroup_size(width, height)
fn fill(@builtin(local_invocation_index) local: u32, @builtin(workgroup_id) group: vec3u) {
  let at = group.x * 4;
  if local == 0 { out[at] = sum(&tile); }
  workgroupBarrier();
  for (var i = local; i < length; i += u32(width * height)) { tile[i] = i + 1; }
  atomicAdd(&invocations, 1);
  workgroupBarrier();
  if local == 0 {
    out[at + 1] = sum(&tile);
    out[at + 2] = atomicLoad(&invocations);
    out[at + 3] = tile[1000 + group.x];
  }
}

@compute @workgroup_size(width)
fn shapes(@builtin(local_invocation_index) local: u32, @builtin(workgroup_id) group: vec3u) {
  let at = group.x * 4;
  atomicAdd(&counters[local + 1], 1);
  workgroupBarrier();
  if local != 0 { return; }
  for (var row = 0u; row < rows; row++) {
    out[at] += u32(particles[row].mass) + u32(particles[row].is_alive);
    particles[row] = Particle(vec3f(1), 10, true);
    for (var column = 0; column < 3; column++) {
      out[at] += grid[row][column];
      grid[row][column] = 2;
    }
  }
  for (var row = 0u; row < rows; row++) {
    out[at + 1] += grid[row][0] + grid[row][1] + grid[row][2];
    out[at + 3] += u32(particles[row].mass);
  }
  out[at + 2] = atomicLoad(&counters[1]);
}
