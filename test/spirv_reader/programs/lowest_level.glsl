// MinLod keeps a sample from the levels below it, and leaves one above it alone.
// No reference: lavapipe 22.3 lacks shaderResourceMinLod.
//@ skip webgpu WGSL has no MinLod
//@ skip gl GLSL has no MinLod
//@ skip hlsl lavapipe 22.3 lacks shaderResourceMinLod
//@ spirv lowest_level.vert.spv lowest_level.frag.spv
//@ draw main main vertices=3
//@ arg levels = texture:4x4:r32float:levels=3:10*16, 20*4, 30
//@ arg levels_sampler = sampler:nearest
//@ arg frame:0 = texture:1x1:rgba32float
//@ expect frame:0 = 10, 20, 30, 30
#version 460
#ifdef VERT
void main() {
  gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
}
#else
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2D levels;
layout(location = 0) out vec4 color;
void main() {
  vec2 uv = gl_FragCoord.xy / 4;  // One texel of level 0 for each pixel.
  color = vec4(textureClampARB(levels, uv, 0).r, textureOffsetClampARB(levels, uv, ivec2(1), 1).r,
               textureClampARB(levels, uv, 1, /*bias=*/2).r,
               textureGradClampARB(levels, uv, vec2(0), vec2(0), 2).r);
}
#endif
