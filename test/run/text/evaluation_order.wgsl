// Operands are evaluated left to right, though C would be free to choose.
//@ run
//@ arg out = zeros:10
//@ expect out = 1, 23, 304, 9, 0, 7, 8, 0, 10, 11

@group(0) @binding(0) var<storage, read_write> out: array<i32>;
var<private> count: i32;

fn next() -> i32 {
  count++;
  return count;
}
fn peek() -> i32 { return count; }
fn digits(tens: i32, ones: i32) -> i32 { return tens * 10 + ones; }

@compute @workgroup_size(1)
fn main() {
  out[0] = count * 10 + next();
  out[1] = digits(next(), next());
  out[2] = peek() * 100 + next();
  count += next();
  out[3] = count;

  // The target's index comes before the value.
  count = 4;
  out[count + 1] = next() + 2;

  // Both sides of select run, but only the needed side of && and ||.
  count = 6;
  out[6] = select(next(), next(), out[0] == 1);
  out[7] = i32(out[0] == 0 && next() > 0 );
  out[8] = i32(out[0] == 1 || next() > 0) + next();

  // A pointer keeps the index that it was made with.
  let p = &out[count];
  count = 0;
  *p = 11;
}
