// `at` holds the offsets and counts 0, 4, 8, 28, 32 and 64.
//@ requires int64
//@ run
//@ arg x = 0x8123456789abcdef
//@ arg at = 0, 4, 8, 28, 32, 64
//@ arg out = zeros:19
//@ expect out = 0xf7, 0xf7b3, 0xf7b3d591, 0xf7b3d591e6a2c481,
//@   0xe, 0xfffffffffffffffe, 0xffffffffffffffde, 0x89abcdef, 0,
//@   0x78, 0xffffffff81234567, 0x8123456789abcdef, 0,
//@   0x5f, 0x89abc12f, 0x8123456129abcdef, 7, 0x8123456789abcdef, 0xffffffffffffffde
kernel void k(ulong x, global const uint* at, global ulong* out) {
  out[0] = bit_reverse((uchar)x);
  out[1] = (ushort)bit_reverse((short)x);
  out[2] = bit_reverse((uint16)x).sf;
  out[3] = bit_reverse(x);

  out[4] = bitfield_extract_unsigned((char)x, at[1], at[1]);
  out[5] = bitfield_extract_signed((uchar)x, at[1], at[1]);
  out[6] = bitfield_extract_signed((ushort3)x, at[1], at[2]).z;
  out[7] = bitfield_extract_unsigned((int)x, at[0], at[4]);
  out[8] = bitfield_extract_signed((int)x, at[4], at[0]);

  out[9] = bitfield_extract_unsigned(x, at[3], at[2]);
  out[10] = bitfield_extract_signed(x, at[4], at[4]);
  out[11] = bitfield_extract_unsigned((long2)x, at[0], at[5]).y;
  out[12] = bitfield_extract_signed(x, at[5], at[0]);

  out[13] = bitfield_insert((uchar)x, (uchar)0xf5, at[1], at[1]);
  out[14] = bitfield_insert((uint)x, 0xf12u, at[1], at[2]);
  out[15] = bitfield_insert(x, 0xf12ul, at[3], at[2]);
  out[16] = bitfield_insert(x, 7ul, at[0], at[5]);
  out[17] = bitfield_insert(x, 7ul, at[5], at[0]);
  out[18] = bitfield_extract_signed((int8)x, at[1], at[2]).s5;
}
