// More buffers and samplers than Metal has slots for. Each one decides a value of its own.
//@ options --msl-argument-buffers
//@ run
//@ arg b0 = 100
//@ arg b1 = 101
//@ arg b2 = 102
//@ arg b3 = 103
//@ arg b4 = 104
//@ arg b5 = 105
//@ arg b6 = 106
//@ arg b7 = 107
//@ arg b8 = 108
//@ arg b9 = 109
//@ arg b10 = 110
//@ arg b11 = 111
//@ arg b12 = 112
//@ arg b13 = 113
//@ arg b14 = 114
//@ arg b15 = 115
//@ arg b16 = 116
//@ arg b17 = 117
//@ arg b18 = 118
//@ arg b19 = 119
//@ arg b20 = 120
//@ arg b21 = 121
//@ arg b22 = 122
//@ arg b23 = 123
//@ arg b24 = 124
//@ arg b25 = 125
//@ arg b26 = 126
//@ arg b27 = 127
//@ arg b28 = 128
//@ arg b29 = 129
//@ arg b30 = 130
//@ arg b31 = 131
//@ arg b32 = 132
//@ arg b33 = 133
//@ arg stripes = texture:2x1:r32float:10, 20
//@ arg s0 = sampler:nearest,clamp
//@ arg s1 = sampler:nearest,repeat
//@ arg s2 = sampler:linear,repeat
//@ arg s3 = sampler:nearest,clamp
//@ arg s4 = sampler:nearest,repeat
//@ arg s5 = sampler:linear,repeat
//@ arg s6 = sampler:nearest,clamp
//@ arg s7 = sampler:nearest,repeat
//@ arg s8 = sampler:linear,repeat
//@ arg s9 = sampler:nearest,clamp
//@ arg s10 = sampler:nearest,repeat
//@ arg s11 = sampler:linear,repeat
//@ arg s12 = sampler:nearest,clamp
//@ arg s13 = sampler:nearest,repeat
//@ arg s14 = sampler:linear,repeat
//@ arg s15 = sampler:nearest,clamp
//@ arg s16 = sampler:nearest,repeat
//@ arg s17 = sampler:linear,repeat
//@ arg loaded = 0*34
//@ arg sampled = 0*18
//@ expect loaded = 100..133
//@ expect sampled = (20, 10, 12.5)*6 within abs=0.05

@group(0) @binding(0) var<storage> b0: u32;
@group(0) @binding(1) var<storage> b1: u32;
@group(0) @binding(2) var<storage> b2: u32;
@group(0) @binding(3) var<storage> b3: u32;
@group(0) @binding(4) var<storage> b4: u32;
@group(0) @binding(5) var<storage> b5: u32;
@group(0) @binding(6) var<storage> b6: u32;
@group(0) @binding(7) var<storage> b7: u32;
@group(0) @binding(8) var<storage> b8: u32;
@group(0) @binding(9) var<storage> b9: u32;
@group(0) @binding(10) var<storage> b10: u32;
@group(0) @binding(11) var<storage> b11: u32;
@group(0) @binding(12) var<storage> b12: u32;
@group(0) @binding(13) var<storage> b13: u32;
@group(0) @binding(14) var<storage> b14: u32;
@group(0) @binding(15) var<storage> b15: u32;
@group(0) @binding(16) var<storage> b16: u32;
@group(0) @binding(17) var<storage> b17: u32;
@group(0) @binding(18) var<storage> b18: u32;
@group(0) @binding(19) var<storage> b19: u32;
@group(0) @binding(20) var<storage> b20: u32;
@group(0) @binding(21) var<storage> b21: u32;
@group(0) @binding(22) var<storage> b22: u32;
@group(0) @binding(23) var<storage> b23: u32;
@group(0) @binding(24) var<storage> b24: u32;
@group(0) @binding(25) var<storage> b25: u32;
@group(0) @binding(26) var<storage> b26: u32;
@group(0) @binding(27) var<storage> b27: u32;
@group(0) @binding(28) var<storage> b28: u32;
@group(0) @binding(29) var<storage> b29: u32;
@group(0) @binding(30) var<storage> b30: u32;
@group(0) @binding(31) var<storage> b31: u32;
@group(0) @binding(32) var<storage> b32: u32;
@group(0) @binding(33) var<storage> b33: u32;
@group(1) @binding(0) var s0: sampler;
@group(1) @binding(1) var s1: sampler;
@group(1) @binding(2) var s2: sampler;
@group(1) @binding(3) var s3: sampler;
@group(1) @binding(4) var s4: sampler;
@group(1) @binding(5) var s5: sampler;
@group(1) @binding(6) var s6: sampler;
@group(1) @binding(7) var s7: sampler;
@group(1) @binding(8) var s8: sampler;
@group(1) @binding(9) var s9: sampler;
@group(1) @binding(10) var s10: sampler;
@group(1) @binding(11) var s11: sampler;
@group(1) @binding(12) var s12: sampler;
@group(1) @binding(13) var s13: sampler;
@group(1) @binding(14) var s14: sampler;
@group(1) @binding(15) var s15: sampler;
@group(1) @binding(16) var s16: sampler;
@group(1) @binding(17) var s17: sampler;
@group(2) @binding(0) var stripes: texture_2d<f32>;
@group(2) @binding(1) var<storage, read_write> loaded: array<u32, 34>;
@group(2) @binding(2) var<storage, read_write> sampled: array<f32, 18>;

// Repeated, this is a quarter of a texel past the centre of the first.
fn look(filtering: sampler) -> f32 {
  return textureSampleLevel(stripes, filtering, vec2(1.375, 0.5), 0).r;
}

@compute @workgroup_size(1)
fn main() {
  loaded = array(b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15, b16,
                 b17, b18, b19, b20, b21, b22, b23, b24, b25, b26, b27, b28, b29, b30, b31, b32, b33);
  sampled = array(look(s0), look(s1), look(s2), look(s3), look(s4), look(s5),
                  look(s6), look(s7), look(s8), look(s9), look(s10), look(s11),
                  look(s12), look(s13), look(s14), look(s15), look(s16), look(s17));
}
