// Expressions that are easy to print as something that WGSL refuses, or reads in another way.
//@ golden wgsl
//@ run step
//@ arg input = 3, 5
//@ arg out = zeros:9
//@ expect out = 24, 1, 1, 3, 0, 2147483648, 12, 1, 2139095039

const SHIFT = 2u;
const PRIMES = array(2u, 3u, 5u, 7u);

@group(0) @binding(0) var<storage> input: vec2u;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
var<private> calls: u32;

fn count() -> bool {
  calls++;
  return true;
}

// The entry point hides a builtin that the output does not need, so it keeps its name.
@compute @workgroup_size(1)
fn step() {
  let a = input.x;
  let b = input.y;
  out[0] = (a << SHIFT) << 1;
  out[1] = u32(all(vec2((a < b), b > a)));
  out[2] = u32(((a < b) & (a != 0)) && b > 0);

  // A `let` keeps these from being errors.
  let zero = 0u;
  let one = 1i;
  out[3] = a / zero;
  out[4] = a % zero;
  out[5] = u32(one << 31);

  var lanes = vec2(a, 1);
  lanes <<= vec2(SHIFT);
  out[6] = lanes.x;
  _ = (a > b && count()) || count() || count();
  out[7] = calls;
  out[8] = bitcast<u32>(3.40282346e38f * f32(PRIMES[a] - 6));
}
