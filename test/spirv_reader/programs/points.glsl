// The coordinates within a point start at its top left.
//@ skip webgpu WGSL has no point size
//@ spirv points.vert.spv points.frag.spv
//@ skip hlsl Direct3D has no point size
//@ draw main main vertices=1 topology=points
//@ arg frame:0 = texture:2x2:rg32float
//@ expect frame:0 = 0.25, 0.25,  0.75, 0.25,  0.25, 0.75,  0.75, 0.75 within abs=0.01
#version 460
#ifdef VERT
void main() {
  gl_Position = vec4(gl_BaseVertex, gl_BaseInstance, 0, 1);
  gl_PointSize = 2;
}
#else
layout(location = 0) out vec2 color;
void main() { color = gl_PointCoord; }
#endif
