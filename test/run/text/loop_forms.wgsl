// One loop for each of the forms that a continuing block can take in C.
//@ golden msl
//@ run
//@ arg n = 6
//@ arg out = zeros:6
//@ expect out = 9, 3, 5, 30, 22, 8

@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 6>;

@compute @workgroup_size(1)
fn main() {
  for (var i = 0u; i < n; i++) {
    if i % 2 == 0 { continue; }
    out[0] += i;
  }

  var left = n;
  while left > 0 && out[1] < 100 {
    left -= 2;
    out[1]++;
  }

  var turns = 0u;
  loop {
    turns++;
    if turns == 2 { continue; }
    out[2]++;
    continuing { break if turns >= n; }
  }

  // The continuing block reads the body's values.
  var j = 0u;
  loop {
    let twice = 2 * j;
    if j == n { break; }
    continuing {
      out[3] += twice;
      j++;
    }
  }

  // It also runs after a continue from a switch, and leaves the loop rather than the switch.
  var k = 0u;
  loop {
    var weights = array(1u, 1u);
    let weight = &weights[k % 2];
    switch k {
      case 1, 5: { continue; }
      default: { *weight = 5; }
    }
    continuing {
      out[4] += *weight;
      k++;
      break if k == n;
    }
  }

  // The counter outlives its loop.
  var m = 0u;
  for (; m < n; m += 4) {}
  out[5] = m;
}
