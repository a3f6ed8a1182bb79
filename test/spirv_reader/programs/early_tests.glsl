// Early tests keep a hidden fragment from running, and write depth even for a discarded one.
//@ skip webgpu WGSL cannot ask for early tests
//@ spirv early_tests.vert.spv early_tests.frag.spv
//@ draw main main vertices=3
//@ arg seen = 0*3
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:1, 0.25, 1
//@ expect seen = 1, 0, 1
//@ expect frame:0 = 7, 0, 0
//@ expect frame:depth = 0.5, 0.25, 0.5
#version 460
#ifdef VERT
void main() {
  gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.5, 1);
}
#else
layout(early_fragment_tests) in;
layout(binding = 0) buffer Seen { uint at[]; } seen;
layout(location = 0) out float color;
void main() {
  seen.at[int(gl_FragCoord.x)] = 1;
  if (gl_FragCoord.x > 2) discard;
  color = 7;
}
#endif
