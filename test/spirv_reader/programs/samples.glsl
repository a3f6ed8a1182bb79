// A stage that runs for each sample has that sample's position, and only its bit of the mask.
//@ skip webgpu WGSL has no position of a sample
//@ spirv samples.vert.spv samples.frag.spv
//@ draw main main vertices=3
//@ arg frame:0 = texture:2x1:rgba16float:samples=4
//@ expect frame:0 = 0.375, 0.375, 0.125, 1,   0.875, 0.875, 0.375, 2,
//@                  0.125, 0.125, 0.625, 4,   0.625, 0.625, 0.875, 8,
//@                  1.375, 0.375, 0.125, 1,   1.875, 0.875, 0.375, 2,
//@                  1.125, 0.125, 0.625, 4,   1.625, 0.625, 0.875, 8
#version 460
#ifdef VERT
void main() {
  gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.5, 1);
}
#else
layout(location = 0) out vec4 color;
int coverage() { return gl_SampleMaskIn[0]; }
void main() { color = vec4(gl_FragCoord.x, gl_SamplePosition, coverage()); }
#endif
