// An input attachment gives each fragment its own texel.
// No reference: the vulkan driver cannot bind an input attachment.
//@ spirv attachment.vert.spv attachment.frag.spv
//@ draw main main vertices=3
//@ arg earlier = texture:2x2:r32float:1..4
//@ arg frame:0 = texture:2x2:r32float
//@ expect frame:0 = 2, 4, 6, 8
#version 460
#ifdef VERT
void main() {
  gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.5, 1);
}
#else
layout(binding = 0, input_attachment_index = 0) uniform subpassInput earlier;
layout(location = 0) out float color;
void main() { color = subpassLoad(earlier).r * 2; }
#endif
