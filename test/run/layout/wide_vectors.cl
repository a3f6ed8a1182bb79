// Vectors of 8 and 16 lanes keep their layout in buffers and structs, and their lanes their order.
//@ run global=1 local=1
//@ arg records = 100, 1..8, 200, 11..18
//@ arg bytes = 0x04030201, 0x08070605, 0x0c0b0a09, 0x100f0e0d
//@ arg lane = 5
//@ arg out = 0*48
//@ expect out = 12, 14, 16, 18, 20, 22, 24, 26, 18..11:-1, 1..16, 2, 4, 6, 8, 10, 12, 14, 16,
//@   0*4, -1*4
//@ expect records = 100, 1..8, 200, 11..15, 300, 17, 18

typedef struct {
  int tag;
  int8 lanes;
} Record;

kernel void lanes(global Record* records, global const uint4* bytes, int lane, global int16* out) {
  int8 first = records[0].lanes;
  int8 second = records[1].lanes;
  out[0] = (int16)(first + second, second.s76543210);
  int16 unpacked = convert_int16(as_uchar16(*bytes));
  out[1] = unpacked;
  out[2].lo = unpacked.odd;
  out[2].hi = first >= lane;
  records[1].lanes.s5 = records[0].tag + records[1].tag;
}
