// A cast to a narrower float rounds, even when the result is widened again at once.
//@ requires fp64
//@ run global=1 local=1
//@ arg values = 16777217, 0.1
//@ expect values = 16777216, 0x1.99999ap-4

kernel void through_float(global double* values) {
  values[0] = (float)values[0];
  values[1] = (float)values[1];
}
