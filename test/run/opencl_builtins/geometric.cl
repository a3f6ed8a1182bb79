// Lengths survive squares that overflow or underflow.

//@ run lengths
//@ arg v = 3, 4, 12, 84,  3e30, 4e30, 0, 0,  3e-30, 4e-30, 0, 0
//@ arg out = zeros:9
//@ expect out = 3, 5, 13, 85, 5e30, 5e-30, 10, 13, 169 within ulp=4
kernel void lengths(global const float4* v, global float* out) {
  out[0] = length(-v[0].x);
  out[1] = length(v[0].xy);
  out[2] = length(v[0].xyz);
  out[3] = length(v[0]);
  out[4] = length(v[1]);
  out[5] = length(v[2].xy);
  out[6] = distance(v[0].xy, -v[0].xy);
  out[7] = fast_length(v[0].xyz);
  out[8] = dot(v[0].xyz, v[0].xyz);
}

//@ run directions global=5
//@ arg v = 3, -4,  3e30, 4e30,  3e-30, 4e-30,  0, 0,  -inf, 7
//@ expect v = 0.6, -0.8,  0.6, 0.8,  0.6, 0.8,  0, 0,  -1, 0 within ulp=4
kernel void directions(global float2* v) { v[get_global_id(0)] = normalize(v[get_global_id(0)]); }

//@ run products
//@ arg v = 1, 2, 3, 9,  4, 5, 6, 9,  0*4
//@ expect v = -3, 6, -3, 0,  4, 5, 6, 9,  0*4
kernel void products(global float4* v) {
  v[0] = cross(v[0], v[1]);
  v[2] = fast_normalize(v[2]);
}
