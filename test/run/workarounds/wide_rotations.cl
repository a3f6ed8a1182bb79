// Rotations of 64 bits, which are computed by halves, and shifts that only look like one.
//@ options --workarounds +wide_rotations

//@ run by_variable global=8
//@ arg x = 0x0123456789abcdef
//@ arg counts = 0, 1, 31, 32, 33, 63, 64, -3
//@ arg right = zeros:8
//@ arg left = zeros:8
//@ expect right = 0x0123456789abcdef, 0x8091a2b3c4d5e6f7, 0x13579bde02468acf, 0x89abcdef01234567,
//@     0xc4d5e6f78091a2b3, 0x02468acf13579bde, 0x0123456789abcdef, 0x091a2b3c4d5e6f78
//@ expect left = 0x0123456789abcdef, 0x02468acf13579bde, 0xc4d5e6f78091a2b3, 0x89abcdef01234567,
//@     0x13579bde02468acf, 0x8091a2b3c4d5e6f7, 0x0123456789abcdef, 0xe02468acf13579bd
kernel void by_variable(ulong x, global const int* counts, global ulong* right, global ulong* left) {
  const size_t i = get_global_id(0);
  const int n = counts[i];
  right[i] = x >> n | x << (64 - n);
  left[i] = rotate(x, (ulong)n);
}

//@ run by_constant
//@ arg x = 0xfedcba9876543210
//@ arg y = 0x0123456789abcdef
//@ arg n = 12
//@ arg out = zeros:7
//@ expect out = 0xc843fb72ea61d950, 0x4c3b2a19087f6e5d, 0x76543210fedcba98, 0x6423fb72ea61d950,
//@     0x37bffb72ea61d950, 0xa98fedcba9876543, 0xfffedcba98765432
kernel void by_constant(ulong x, ulong y, int n, global ulong* out) {
  out[0] = x >> 14 | x << 50;
  out[1] = x << 23 | x >> 41;
  out[2] = x << 32 | x >> 32;
  out[3] = x >> 14 | x << 49;
  out[4] = x >> 14 | y << 50;
  out[5] = x >> n | x << (32 - n);
  out[6] = (long)x >> 8 | (long)x << 56;
}
