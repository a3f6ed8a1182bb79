// Adds two vectors, an element to each work-item.
//
//@ golden msl opencl spvasm
//@ run global=100
//@ arg a = 1..100
//@ arg b = 0.5..50:0.5
//@ arg sum = zeros:100
//@ expect sum = 1.5..150:1.5

kernel void vector_add(global const float* a, global const float* b, global float* sum) {
  size_t i = get_global_id(0);
  sum[i] = a[i] + b[i];
}
