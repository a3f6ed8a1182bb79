kernel void vector_add(const global float* a, const global float* b, global float* sum) {
  const ulong i = (ulong)get_global_id(0);
  sum[i] = a[i] + b[i];
}
