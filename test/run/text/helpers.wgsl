// An op with a long expansion becomes a call of a helper, one for each list of types.
//@ golden msl opencl

@group(0) @binding(0) var<storage, read_write> n: array<i32, 12>;
@group(0) @binding(1) var<storage, read_write> v: array<vec2i, 4>;
@group(0) @binding(2) var<storage, read_write> f: array<f32, 4>;

// Division by 0, and of the lowest integer by -1, divide by 1 instead.
//@ run divide
//@ arg n = -7, 2, 0, -2147483648, -1, 0*7
//@ arg v = 7, -2147483648,  -2, -1,  0*4
//@ expect n = -7, 2, 0, -2147483648, -1,  -3, -1, -7, 0, -2147483648, -1, -3
//@ expect v = 7, -2147483648,  -2, -1,  -3, -2147483648,  1, 0
@compute @workgroup_size(1)
fn divide() {
  n[5] = n[0] / n[1];
  n[6] = n[0] % n[1];
  n[7] = n[0] / n[2];
  n[8] = n[0] % n[2];
  n[9] = n[3] / n[4];
  n[10] = n[0] / 4;
  n[11] = n[0] % 4;
  v[2] = v[0] / v[1];
  v[3] = v[0] % v[1];
}

//@ run builtins
//@ arg n = -80, 4, 0*10
//@ arg f = 1e20, 0.25, 0, 0
//@ expect n = -80, 4,  -5, -65, 6, 4, 80, -1, 2147483520, 6416, 176, 0
//@ expect f = 1e20, 0.25, 0.15625, 1.0625
@compute @workgroup_size(1)
fn builtins() {
  n[2] = extractBits(n[0], u32(n[1]), 4);
  n[3] = insertBits(n[0], 15, 0, u32(n[1]));
  n[4] = firstLeadingBit(n[0]);
  n[5] = firstTrailingBit(n[0]);
  n[6] = abs(n[0]);
  n[7] = sign(n[0]);
  n[8] = i32(f[0]);
  n[9] = dot(vec2(n[0], n[1]), vec2(n[0], n[1]));
  n[10] = i32(pack4xI8(vec4(n[0], 0, 0, 0)));
  f[2] = smoothstep(0, 1, f[1]);
  let m = mat2x2(1, f[1], 0, 1);
  f[3] = (transpose(m) * m * vec2(1, 0)).x;
}
