// A module-scope constant keeps its name. A literal that happens to be equal stays a literal.
//@ golden msl opencl
//@ run
//@ arg n = 3, 10, 0, 0, 0
//@ arg f = 2, 0, 0, 0
//@ expect n = 3, 10, 7, 26, 2
//@ expect f = 2, 9, 2.5, 1099511627776

const COUNT = 4;
const MASK = 3u;
const SCALE = 2.5;
const LARGE = 0x8000000000;
const UP = vec3f(0, 1, 0);
const PRIMES = array(2, 3, 5, 7);

@group(0) @binding(0) var<storage, read_write> n: array<i32, 5>;
@group(0) @binding(1) var<storage, read_write> f: array<f32, 4>;

fn scale() -> f32 { return SCALE; }

@compute @workgroup_size(1)
fn main() {
  n[2] = PRIMES[n[0]];
  for (var i = 0; i < COUNT; i++) { n[3] += 4; }
  n[3] += n[1];
  n[4] = i32(u32(n[1]) & MASK);
  f[1] = f[0] * SCALE + f32(COUNT);
  f[2] = dot(UP, vec3(f[0], scale(), 1));
  f[3] = f[0] * LARGE;
}
