// A draw without multiview has one view, whose index is 0 in both stages.
//@ skip webgpu WGSL has no view index
//@ skip gl GLSL output has no view index
//@ spirv views.vert.spv views.frag.spv
//@ draw main main vertices=3
//@ arg frame:0 = texture:1x1:rg32float
//@ expect frame:0 = 10, 20
#version 460
#extension GL_EXT_multiview : require
#ifdef VERT
layout(location = 0) out float passed;
void main() {
  gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
  passed = 10 + gl_ViewIndex;
}
#else
layout(location = 0) in float passed;
layout(location = 0) out vec2 color;
void main() { color = vec2(passed, 20 + gl_ViewIndex); }
#endif
