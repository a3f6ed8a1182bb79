// Each access to a volatile image stands beside a fence, and gives the usual values.
//@ skip webgpu WGSL has no volatile images
//@ spirv volatile_image.comp.spv
//@ options --msl-version 3.2
//@ run
//@ arg flags = texture:2x1:r32uint:5, 0
//@ expect flags = 6, 11
#version 460
layout(local_size_x = 1) in;
layout(binding = 0, r32ui) uniform volatile uimage2D flags;
void main() {
  uvec4 before = imageLoad(flags, ivec2(0));
  imageStore(flags, ivec2(0), before + 1);
  imageStore(flags, ivec2(1, 0), before + imageLoad(flags, ivec2(0)));
}
