// A float that becomes a half is rounded, even if it is widened again at once. WGSL allows either
// neighbor, so we check only that the value changed.
//@ requires fp16
//@ options --workarounds +half_round_trips

//@ run
//@ arg x = 1.0003, 3.0007
//@ arg changed = zeros:4
//@ expect changed = 1*4

enable f16;

@group(0) @binding(0) var<storage> x: vec2f;
@group(0) @binding(1) var<storage, read_write> changed: array<u32>;

@compute @workgroup_size(1)
fn main() {
  let unpacked = unpack2x16float(pack2x16float(x));
  changed[0] = u32(f32(f16(x.x)) != x.x);
  changed[1] = u32(unpacked.x != x.x);
  changed[2] = u32(unpacked.y != x.y);
  changed[3] = u32(quantizeToF16(x.y) != x.y);
}
