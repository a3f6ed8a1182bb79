//@ options --sanitize

//@ run integers
//@ arg data = -7, 0
kernel void integers(global long* data) {
  data[0] /= data[1];  //@ fault division by zero: this divides -7 by 0
}

//@ run floats
//@ arg data = 1.5, 0
kernel void floats(global float* data) {
  data[0] /= data[1];  //@ fault division by zero: this divides 1.5 by 0
}

// A builtin is reported at this call, though an earlier call made its function.
//@ run builtin
//@ arg data = 1, 100
kernel void builtin(global float* data) {
  data[0] = exp(data[0]);
  data[1] = exp(data[1]);  //@ fault NaN or infinity: this makes inf from 100
}

//@ run not_a_number
//@ arg data = -4
kernel void not_a_number(global float* data) {
  float root = sqrt(data[0]);  //@ fault nan from -4
  data[0] = root + 1;
}
