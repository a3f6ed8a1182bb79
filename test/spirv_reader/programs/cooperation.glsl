// Workgroup memory, atomics, subgroups and an array of buffers.
//@ spirv cooperation.comp.spv
//@ requires subgroups
//@ run
//@ arg sources_0 = 1..4
//@ arg sources_1 = 10..40:10
//@ arg totals = 0, 100, 0, 0, 0*4, 0*4, 0*4
//@ expect totals = 100, 10, 7, 1,   40, 30, 20, 10,   0, 1, 1, 2,   8, 9, 11, 15
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer Source { uint at[]; } sources[2];
layout(binding = 1) buffer Totals {
  uint sum;
  uint least;
  uint claimed;
  uint agreed;
  uint reversed[4];
  uint evens_before[4];
  uint masks[4];
} totals;

shared uint tile[4];

void main() {
  uint lane = gl_LocalInvocationID.x;
  tile[lane] = sources[gl_NumWorkGroups.x].at[lane] + sources[0].at.length() - 4;
  memoryBarrierShared();
  barrier();
  totals.reversed[lane] = tile[3 - lane];
  atomicAdd(totals.sum, tile[lane]);
  atomicMin(totals.least, tile[lane]);
  atomicCompSwap(totals.claimed, 0, 7);

  uvec4 evens = subgroupBallot(lane % 2 == 0);
  totals.evens_before[lane] = subgroupBallotExclusiveBitCount(evens);
  totals.masks[lane] = gl_SubgroupLtMask.x | (2 << subgroupBallotFindMSB(evens));
  bool agreed = subgroupAllEqual(tile[0]) && !subgroupAllEqual(lane) && subgroupOr(lane == 3);
  if (subgroupElect()) totals.agreed = uint(agreed);
}
