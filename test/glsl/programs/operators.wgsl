// GLSL's && and || may skip an operand, where WGSL's & and | must not. A `continue` passes through
// two switches, and results of low precision take part in arithmetic on large numbers.
//@ options --validate
//@ variant plain --workarounds -all
//@ variant worked_round
//@ run
//@ arg given = 0, 0x7bff3c00
//@ arg out = zeros:7
//@ expect out = 2, 1, 2, 8, 1400000, 0xffffffff, 262016

@group(0) @binding(0) var<storage> given: vec2u;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

fn count() -> bool {
  out[0]++;
  return true;
}

@compute @workgroup_size(1)
fn main() {
  let no = given.x != 0;
  out[1] = u32(no & count()) + u32(!no | count());
  let lanes = (vec2(no, true) & vec2(true)) | vec2(false, no);
  out[2] = u32(lanes.x) + 2 * u32(lanes.y);

  for (var i = given.x; i < 5; i++) {
    switch i {
      case 0, 1, 2 {
        switch i {
          case 2 { continue; }
          default {}
        }
      }
      default {}
    }
    out[3] += i;
  }

  out[4] = countOneBits(given.y & 0xffff0000) * 100000;
  out[5] = firstLeadingBit(given.x);
  out[6] = u32(unpack2x16float(given.y).y * 4);
}
