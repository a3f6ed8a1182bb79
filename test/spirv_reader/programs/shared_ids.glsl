// Constants that share a SpecId are one override, whichever name sets it.
//@ spirv shared_ids.comp.spv
//@ run
//@ options --override kWidth=4
//@ arg data = 0*4
//@ expect data = 44, 45, 46, 47
//@ run
//@ options --override 0=3
//@ arg data = 0*4
//@ expect data = 33, 34, 35, 0
#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint kWidth = 1;
layout(binding = 0) buffer Data { uint at[]; } data;
void main() {
  data.at[gl_LocalInvocationIndex] = kWidth * 10 + gl_WorkGroupSize.x + gl_LocalInvocationIndex;
}
