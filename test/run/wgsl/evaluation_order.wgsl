// Each call to `note` appends a digit to `trace`, so a result shows what ran, and in what order.
//@ run
//@ arg out = 0*12
//@ expect out = 123, 12, 123, 13, 1, 1234, 11, 11, 3, 7, 21, 50

@group(0) @binding(0) var<storage, read_write> out: array<i32, 12>;
var<private> trace: i32;
var<private> shared_value: i32;

fn note(digit: i32) -> i32 {
  trace = trace * 10 + digit;
  return digit;
}

fn take_trace() -> i32 {
  let result = trace;
  trace = 0;
  return result;
}

fn overwrite() -> i32 {
  shared_value = 100;
  return 10;
}

fn bump(p: ptr<function, i32>) -> i32 {
  *p += 1;
  return *p;
}

@compute @workgroup_size(1)
fn main() {
  _ = select(note(1), note(2), note(3) > 0);
  out[0] = take_trace();

  var a = array(0, 0, 0);
  a[note(1)] += note(2);
  out[1] = take_trace();

  _ = f32(note(1)) * mat2x2f(f32(note(2)), 0, 0, f32(note(3)));
  out[2] = take_trace();

  _ = (note(1) < 0 && note(2) > 0) || note(3) > 0;
  out[3] = take_trace();

  _ = note(1) > 0 || note(2) > 0;
  out[4] = take_trace();

  _ = array(note(1), note(2), note(3))[note(4) - 4];
  out[5] = take_trace();

  // A variable is read before a later call changes it.
  shared_value = 1;
  out[6] = shared_value + overwrite();
  shared_value = 1;
  shared_value += overwrite();
  out[7] = shared_value;

  // The target is chosen before the value is computed.
  var i = 0;
  var b = array(0, 3);
  b[i] = bump(&i) + 6;
  out[8] = b[1];
  out[9] = b[0];

  // A pointer keeps the index that it was made with.
  let p = &b[i];
  i = 0;
  *p = 21;
  out[10] = b[1];

  // An initializer sees the name that it shadows.
  {
    let i = i + 5;
    {
      var i = i * 10;
      out[11] = i;
    }
  }
}
