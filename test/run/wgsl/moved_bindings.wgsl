// Resources keep their meaning wherever they are moved. Two trade places, and one stays.
//@ options --bind 0:0=1 --bind 0:1=0 --bind 3:3=30
//@ run
//@ arg 0:0 = 1, 2, 3
//@ arg 0:1 = 10
//@ arg bias = 100
//@ arg shift = 1000
//@ arg out = 0*2
//@ expect out = 1130, 3

@group(0) @binding(0) var<storage> values: array<u32>;
@group(0) @binding(1) var<uniform> scale: u32;
@group(1) @binding(0) var<uniform> bias: u32;
@group(3) @binding(3) var<storage, read_write> out: array<u32>;
var<immediate> shift: u32;

@compute @workgroup_size(1)
fn main() {
  out[0] = values[2] * scale + bias + shift;
  out[1] = arrayLength(&values);
}
