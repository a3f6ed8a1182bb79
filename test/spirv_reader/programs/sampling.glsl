// Comparisons with a bias, gradients or an offset; layers out of range; 1D arrays and integers.
//@ skip webgpu WGSL cannot compare depths with a bias or gradients
//@ spirv sampling.vert.spv sampling.frag.spv
//@ draw main main vertices=3
//@ arg o = 0*14
//@ arg sh = texture:2x1:depth32float:0.25, 0.75
//@ arg sh_sampler = sampler:less
//@ arg sa = texture:1x1x2:depth32float:0.25, 0.75
//@ arg sa_sampler = sampler:less
//@ arg one = texture:2x2:r32float:1..4
//@ arg one_sampler = sampler:nearest
//@ arg t = texture:2x2:r32sint:1..4
//@ arg t_sampler = sampler:nearest
//@ arg cu = texture:1x1x6:depth32float:0.75, 0.25*5
//@ arg cu_sampler = sampler:less
//@ arg frame:0 = texture:1x1:r32float
//@ expect o = 1, 1, 1, 1, 0, 4, 3, 4, 1, 1, 2, 4, 2, 1
#version 460
#ifdef VERT
void main() {
  gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.5, 1);
}
#else
layout(binding = 0) buffer O { float at[]; } o;
layout(binding = 1) uniform sampler2DShadow sh;
layout(binding = 2) uniform sampler2DArrayShadow sa;
layout(binding = 3) uniform sampler1DArray one;
layout(binding = 4) uniform isampler2D t;
layout(binding = 5) uniform samplerCubeShadow cu;
layout(location = 0) out float color;
void main() {
  o.at[0] = texture(sh, vec3(0.75, 0.5, 0.5), 1.0);
  o.at[1] = textureGrad(sh, vec3(0.75, 0.5, 0.5), vec2(0), vec2(0));
  o.at[2] = textureLodOffset(sh, vec3(0.25, 0.5, 0.5), 1.0, ivec2(1, 0));
  o.at[3] = texture(sa, vec4(0.5, 0.5, 7, 0.5));
  o.at[4] = texture(sa, vec4(0.5, 0.5, -7, 0.5));
  o.at[5] = texture(one, vec2(0.75, 1)).r;
  o.at[6] = texelFetch(one, ivec2(0, 1), 0).r;
  o.at[7] = texture(t, vec2(0.75)).r;
  o.at[8] = texture(cu, vec4(1, 0, 0, 0.5));
  o.at[9] = textureGather(sh, vec2(0.5), 0.5).y;
  o.at[10] = textureSize(one, 0).y;
  o.at[11] = textureGather(t, vec2(0.5)).y;
  o.at[12] = textureProjOffset(t, vec4(0.5, 0.5, 9, 2), ivec2(1, 0)).x;
  o.at[13] = textureQueryLevels(one);
  color = 1;
}
#endif
