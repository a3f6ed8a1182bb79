// A 16-bit override takes two bytes of specialization data.
//@ variant baked
//@ variant kept --keep-overrides
//@ requires fp16

//@ run
//@ options --override low=0.375 --override high=-1000
//@ arg out = 0*3
//@ expect out = 0.375, -1000, 0.75

enable f16;

override low: f16;
override high = 2h;
override twice = low * 2;
@group(0) @binding(0) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(1)
fn main() {
  out[0] = f32(low);
  out[1] = f32(high);
  out[2] = f32(twice);
}
