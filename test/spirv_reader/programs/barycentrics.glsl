// The pixel's center is a quarter of the way to the second vertex and to the third. The third has a w
// of 2, which halves its weight: 0.5, 0.25 and 0.125, over their sum.
// No reference: lavapipe has no barycentrics.
//@ skip webgpu WGSL has no barycentrics
//@ skip gl GLSL output has no barycentrics
//@ skip hlsl lavapipe has no barycentrics
//@ spirv barycentrics.vert.spv barycentrics.frag.spv
//@ draw main main vertices=3
//@ arg frame:0 = texture:1x1:rgba32float
//@ expect frame:0 = 4, 2, 1, 0 within abs=1e-4
#version 460
#ifdef VERT
void main() {
  gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
  if (gl_VertexIndex == 2) gl_Position *= 2;
}
#else
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) out vec4 color;
void main() { color = vec4(7 * gl_BaryCoordEXT, 0); }
#endif
