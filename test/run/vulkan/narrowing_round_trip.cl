// A cast to a narrower float rounds, even when the result is widened again at once.
//@ requires fp64
//@ run through_float global=1 local=1
//@ arg values = 16777217, 0.1
//@ expect values = 16777216, 0x1.99999ap-4

kernel void through_float(global double* values) {
  values[0] = (float)values[0];
  values[1] = (float)values[1];
}

// So does an integer's trip through a float.
//@ run integers global=1 local=1
//@ arg values = 16777219, 1073741827, -1099511627779
//@ expect values = 16777220, 1073741824, -1099511627776
kernel void integers(global long* values) {
  values[0] = (int)(float)(int)values[0];
  values[1] = (uint)(float)(uint)values[1];
  values[2] = (long)(float)values[2];
}
