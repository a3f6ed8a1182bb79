// A draw with semantics, push constants, a separate texture and sampler, derivatives, two targets,
// and `clip`. The triangle covers the frame, and its uv runs from 0 to 1 down and across it.
//@ spirv quad.vert.spv quad.frag.spv
//@ draw main main vertices=3
//@ arg in_var_POSITION = -1, 1,   3, 1,   -1, -3
//@ arg pushed = 10, 100
//@ arg picture = texture:2x2:rgba8unorm:255, 0, 0, 255,   0, 255, 0, 255,   0, 0, 255, 255,   255, 255, 0, 0
//@ arg nearest = sampler:nearest
//@ arg frame:0 = texture:2x2:rgba8unorm:fill:9, 9, 9, 9
//@ arg frame:1 = texture:2x2:rgba32float
//@ expect frame:0 = 255, 0, 0, 255,   0, 255, 0, 255,   0, 0, 255, 255,   9, 9, 9, 9
//@ expect frame:1 = 5, 50, 0.5, 7,   15, 50, 0.5, 7,   5, 150, 0.5, 7,   0, 0, 0, 0 within abs=1e-4
struct Varyings {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
  nointerpolation uint tag : TEXCOORD1;
};

#ifdef VERT
Varyings main(float2 corner : POSITION, uint instance : SV_InstanceID) {
  Varyings result;
  result.position = float4(corner, 0, 1);
  result.uv = corner * float2(0.5, -0.5) + 0.5;
  result.tag = instance + 7;
  return result;
}
#else
struct Pushed {
  float2 scale;
};

struct Targets {
  float4 color : SV_Target0;
  float4 facts : SV_Target1;
};

[[vk::push_constant]] Pushed pushed;
[[vk::binding(0)]] Texture2D picture;
[[vk::binding(1)]] SamplerState nearest;

Targets main(Varyings given) {
  Targets result;
  result.color = picture.Sample(nearest, given.uv);
  result.facts = float4(given.position.xy * pushed.scale, ddx(given.uv.x), given.tag);
  clip(result.color.a - 0.5);
  return result;
}
#endif
