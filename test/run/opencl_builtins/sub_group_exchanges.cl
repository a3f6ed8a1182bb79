// Shuffles, votes and ballots. The results hold for any size of sub-group from 4 to 32.
//@ options -cl-std=CL3.0
//@ requires subgroups subgroup_extensions fp16 int64

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

//@ run shuffles global=4 local=4
//@ arg out = zeros:44
//@ expect out = 13, 12, 11, 10,  13, 13, 11, 11,  0, 10, 10, 10,  11, 12, 13, 0,
//@   13, 10, 11, 12,  11, 10, 13, 12,  -13, -12, -11, -10,  11, 10, 13, 12,
//@   12*4,  24*4,  12, 13, 12, 13
kernel void shuffles(global int* out) {
  const uint self = get_sub_group_local_id();
  const int x = 10 + self;
  const int up = sub_group_shuffle_up(x, self);
  const float down = sub_group_shuffle_down((float)x, 1u);
  out += self;
  out[0] = sub_group_shuffle(x, 3 - self);
  out[4] = sub_group_shuffle_xor(x, self % 2 == 0 ? 3u : 2u);
  out[8] = self == 0 ? 0 : up;
  out[12] = self == 3 ? 0 : down;
  out[16] = sub_group_clustered_rotate(x, -1, 4u);
  out[20] = sub_group_clustered_rotate((half)x, 3, 2u);
  out[24] = sub_group_shuffle((char)-x, 3 - self);
  out[28] = sub_group_shuffle_xor((ulong)x << 40, 1u) >> 40;
  out[32] = sub_group_broadcast((float8)(0, 0, 0, 0, 0, 0, 0, x), 2u).s7;
  out[36] = sub_group_non_uniform_broadcast((short3)(0, x, 2 * x), 2u).z;
  out[40] = sub_group_shuffle(x, 2 + self % 2);
}

//@ run rotation global=32 local=32
//@ arg out = zeros:32
//@ expect out = 1*32
kernel void rotation(global int* out) {
  const uint self = get_sub_group_local_id();
  const uint size = get_max_sub_group_size();
  const uint4 everyone = sub_group_ballot(1);
  const uint4 from_here = everyone & (uint4)(~0u << self, 0, 0, 0);
  const uint4 later = everyone & (uint4)(~1u << self, 0, 0, 0);
  out[get_global_id(0)] = sub_group_rotate(self, -3) == (self + size - 3) % size &&
                          all(get_sub_group_ge_mask() == from_here) &&
                          all(get_sub_group_gt_mask() == later) &&
                          sub_group_ballot_bit_count((uint4)~0u) == size &&
                          sub_group_ballot_find_msb((uint4)~0u) == size - 1;
}

// Lane 0 stays out.
//@ run votes global=4 local=4
//@ arg out = zeros:64
//@ expect out = 0, 1, 0, 0,  0, 1*3,  0*4,  0, 1*3,  0*4,  0, 11*3,  0, 10*3,  0, 2*3,
//@   0, 1, 1, 2,  0, 0, 1, 1,  0, 13*3,  0, 1, 0, 1,  0, 1, 0, 1,
//@   0, 2, 4, 8,  0, 1, 3, 7,  0, 3, 7, 15
kernel void votes(global int* out) {
  const uint self = get_sub_group_local_id();
  if (self == 0) return;
  const uint4 odd = sub_group_ballot(self % 2 * 8);
  out += self;
  out[0] = sub_group_elect() != 0;
  out[4] = sub_group_non_uniform_all(self) != 0;
  out[8] = sub_group_non_uniform_any(self == 0) != 0;
  out[12] = sub_group_non_uniform_all_equal(self == 1 ? -0.0f : 0.0f) != 0;
  out[16] = sub_group_non_uniform_all_equal((ulong)self << 32) != 0;
  out[20] = sub_group_broadcast_first((uchar)(10 + self));
  out[24] = odd.x + odd.y + odd.z + odd.w;
  out[28] = sub_group_ballot_bit_count(odd);
  out[32] = sub_group_ballot_inclusive_scan(odd);
  out[36] = sub_group_ballot_exclusive_scan(odd);
  out[40] = 10 * sub_group_ballot_find_lsb(odd) + sub_group_ballot_find_msb(odd);
  out[44] = sub_group_inverse_ballot(odd) != 0;
  out[48] = sub_group_ballot_bit_extract(odd, 4 - self) != 0;
  out[52] = get_sub_group_eq_mask().x;
  out[56] = get_sub_group_lt_mask().x;
  out[60] = get_sub_group_le_mask().x;
}
