// Overrides give the same values whether they are built into the code or set by the driver.
//@ variant baked
//@ variant kept --keep-overrides

//@ run
//@ options --override count=5
//@ arg out = 0*12
//@ expect out = 5, -3, 1.5, 1, 10, 3, 0, 30, 16.5, 20, 0, 8

// A default that depends on other overrides follows them.
//@ run
//@ options --override count=7 --override 0=4 --override scale=0.25 --override lit=false
//@ arg out = 0*12
//@ expect out = 7, 4, 0.25, 0, 14, 0.5, 1, 10, 2.75, 14, 3, 6

// It gives way to the host's value, even one that is 0 or 1.
//@ run
//@ options --override count=0 --override twice=1 --override glow=0 --override dark=false
//@ arg out = 0*12
//@ expect out = 0, -3, 1.5, 1, 1, 0, 0, 10, 16.5, 1, 0, 3

override count: u32;
@id(0) override offset = -3;
override scale = 1.5;
override lit = true;
override twice = count * 2;
override glow = scale * 2;
override dark = !lit;

var<private> start = vec2f(scale, scale * 10);
@group(0) @binding(0) var<storage, read_write> out: array<f32>;

fn doubled_if_lit() -> u32 {
  return select(twice, twice * 2, lit && count != 0);
}

@compute @workgroup_size(1)
fn main() {
  out[0] = f32(count);
  out[1] = f32(offset);
  out[2] = scale;
  out[3] = f32(lit);
  out[4] = f32(twice);
  out[5] = glow;
  out[6] = f32(dark);
  out[7] = array(10.0, 20.0, 30.0)[min(count, 5u) % 3 * u32(lit)];
  out[8] = start.x + start.y;
  out[9] = f32(doubled_if_lit());
  out[10] = f32(count != 0 && 21 / count == 3) * 3;
  out[11] = f32(count) + max(f32(-offset), -1);
}
