// These integers fit a half, but not 16 signed bits.
//@ requires fp16
//@ run
//@ arg in = -65504, 40000
//@ arg out = 0, 0, 0, 0
//@ expect out = -65504, 40000, 40000, 0
enable f16;

@group(0) @binding(0) var<storage> in: vec2i;
@group(0) @binding(1) var<storage, read_write> out: vec4h;

@compute @workgroup_size(1)
fn main() {
  out = vec4h(vec2h(in), f16(in.y), 0);
}
