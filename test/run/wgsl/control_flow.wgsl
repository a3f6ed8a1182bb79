//@ run
//@ arg limit = 5
//@ arg out = 0*7
//@ expect out = 9, 15, 1121, 5, 3, 20, 2

@group(0) @binding(0) var<uniform> limit: i32;
@group(0) @binding(1) var<storage, read_write> out: array<i32, 7>;

// 1 + 3 + 5: `continue` still runs the continuing block, which sees the body's names.
fn odd_sum() -> i32 {
  var sum = 0;
  var i = 0;
  loop {
    let next = i + 1;
    if i % 2 == 0 { continue; }
    sum += i;
    continuing {
      i = next;
      break if i > limit;
    }
  }
  return sum;
}

// A variable in a loop starts afresh each time round.
fn fresh_variables() -> i32 {
  var sum = 0;
  for (var i = 0; i < limit; i++) {
    var three: i32;
    three += 3;
    sum += three;
  }
  return sum;
}

// `break` leaves the switch, and `continue` goes on with the loop around it.
fn switch_in_loop() -> i32 {
  var digits = 0;
  for (var i = 0; i < limit; i++) {
    var digit = 1;
    switch i {
      case 1: { continue; }
      case 3, 7: { digit = 2; }
      case 0, default: {
        if i < limit { break; }
        digit = 9;
      }
    }
    digits = digits * 10 + digit;
  }
  return digits;
}

fn return_from_nested_loops() -> i32 {
  var steps = 0;
  loop {
    while true {
      steps++;
      if steps == limit { return steps; }
      if steps % 2 == 0 { break; }
    }
  }
}

fn classify(x: i32) -> i32 {
  if x < 0 { return 1; } else if x < limit { return 2; } else { return 3; }
  return 4;
}

// The update names the loop's own variable, not the one that the body declares.
fn shadowed_counter() -> i32 {
  var sum = 0;
  for (var i = 0; i < limit; i++) {
    var i = 4;
    sum += i;
  }
  return sum;
}

fn unreachable_continuing() -> i32 {
  var x = 1;
  loop {
    {
      x++;
      break;
    }
    let never = 7;
    continuing { x = never; }
  }
  return x;
}

@compute @workgroup_size(1)
fn main() {
  out = array(odd_sum(), fresh_variables(), switch_in_loop(), return_from_nested_loops(),
              classify(limit), shadowed_counter(), unreachable_continuing());
}
