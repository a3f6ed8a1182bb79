// Removing the branches that overrides rule out changes no result.
//@ variant baked
//@ variant kept --keep-overrides
//@ skip webgpu under wgpu, lavapipe 22.3 gets the `while` loop wrong; lavapipe 26 is right

//@ run
//@ arg out = 0*7
//@ arg table = 100, 200
//@ expect out = 1, 10, 3, 0, 7, 5, 20

//@ run
//@ options --override uses_table=true --override mode=1
//@ arg out = 0*7
//@ arg table = 100, 200
//@ expect out = 200, 21, 6, 4, 100, 1, 10

//@ run
//@ options --override mode=2
//@ arg out = 0*7
//@ arg table = 100, 200
//@ expect out = 1, 30, 3, 0, 7, 5, 0

override uses_table = false;
override mode = 0;
@group(0) @binding(0) var<storage, read_write> out: array<i32>;
@group(0) @binding(1) var<storage> table: array<i32>;

fn early_return() -> i32 {
  if !uses_table { return 1; }
  return table[arrayLength(&table) - 1];
}

fn choose(zero: i32) -> i32 {
  var result = 0;
  let chosen = mode;
  switch chosen {
    default: { result = 10; }
    case 1: {
      result = 21;
      if zero == 0 { break; }
      result = 22;
    }
    case 2, 3: { return 30; }
  }
  return result;
}

// The continuing block uses a value that the dead part of the body defines.
fn count_trips() -> i32 {
  var trips = 3;
  loop {
    if !uses_table { break; }
    let step = table[0] / 100;
    continuing {
      trips += step;
      break if trips == 6;
    }
  }
  return trips;
}

fn skip_the_rest() -> i32 {
  var total = 0;
  for (var i = 0; i < 5; i++) {
    switch mode {
      case 0: { total += 4; continue; }
      case 2: { continue; }
      default: {}
    }
    total += i;
  }
  return total;
}

@compute @workgroup_size(1)
fn main() {
  let zero = out[0];
  out[0] = early_return();
  out[1] = choose(zero);
  out[2] = count_trips();
  while uses_table && out[3] < 4 { out[3] += 1; }
  out[4] = select(7, table[0], uses_table);
  if zero == 0 && uses_table { out[5] = 1; } else { out[5] = 5; }
  out[6] = skip_the_rest();
}
