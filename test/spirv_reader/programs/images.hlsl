// HLSL's separate textures and samplers, which share a binding here, and its row-major matrices.
//@ spirv images.comp.spv
//@ skip opencl its output has no textures of shaders
//@ run
//@ arg pages = texture:2x1x2:rgba32float:1..16
//@ arg nearest = sampler:nearest
//@ arg Constants = 0, 1, 0, 0,  2, 0, 0, 0,  0, 0, 0, 3,  0, 0, 4, 0
//@ arg target = texture:4x1:rgba32float
//@ expect target = 13, 14, 15, 16,   5, 6, 7, 8,   10, 14, 14, 10,   2, 2, 12, 12
[[vk::binding(0)]] SamplerState nearest;
[[vk::binding(0)]] Texture2DArray<float4> pages;
[[vk::binding(1)]] RWTexture2D<float4> target;
[[vk::binding(2)]] cbuffer Constants { row_major float4x4 shuffle; };

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  target[uint2(0, 0)] = pages.SampleLevel(nearest, float3(0.75, 0.5, 0.6), 0);
  target[uint2(1, 0)] = pages.Load(int4(id.x, 0, 0, 0), int2(1, 0));
  target[uint2(2, 0)] = pages.GatherGreen(nearest, float3(0.5, 0.5, 1));
  target[uint2(3, 0)] = mul(shuffle, pages.Load(int4(0, 0, 0, 0)));
}
