//@ options --sanitize
@group(0) @binding(0) var<storage, read_write> whole: array<i32>;
@group(0) @binding(1) var<storage, read_write> real: array<f32>;

//@ run integers
//@ arg whole = 7, 0
@compute @workgroup_size(1) fn integers() {
  whole[0] %= whole[1];  //@ fault division by zero: this divides 7 by 0
}

//@ run floats
//@ arg real = 1.5, 0
@compute @workgroup_size(1) fn floats() {
  real[0] = 2 * (real[0] / real[1]);  //@ fault division by zero: this divides 1.5 by 0
}

// The fault is where the NaN is made, and not where it is passed on.
//@ run not_a_number
//@ arg real = -4, 0
@compute @workgroup_size(1) fn not_a_number() {
  let root = sqrt(real[0]);  //@ fault nan from -4
  real[1] = root + 1;
}

//@ run overflow
//@ arg real = 0x1p100, 2
@compute @workgroup_size(1) fn overflow() {
  let v = vec2(real[0], real[1]);
  real[0] = (v * v).x;  //@ fault NaN or infinity: this makes (inf, 4) from (1.2676506e+30, 2)
}
