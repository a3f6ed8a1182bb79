#if __HLSL_VERSION < 2021
#error Compile this file as HLSL 2021, with -HV 2021.
#endif

struct rf_launch_values {
  uint3 workgroup_count;
};

struct Light {
  float3 color;
  float range;
};

struct Scene {
  float scale;
  uint rf_padding0;
  uint rf_padding1;
  uint rf_padding2;
  float3 origin;
  row_major float2x3 basis;
  Light lights[2];
};

template <typename T>
uint rf_byte_size(T buffer) {
  uint size;
  buffer.GetDimensions(size);
  return size;
}

cbuffer rf_cbuffer_rf_launch : register(b1, space1000) {
  rf_launch_values rf_launch;
};

RWByteAddressBuffer results : register(u0, space1);

cbuffer rf_cbuffer_scene : register(b0, space0) {
  Scene scene;
};

cbuffer rf_cbuffer_weights : register(b1, space0) {
  uint4 weights[1];
};

[numthreads(1, 1, 1)]
void shade(uint3 rf_workgroup_id : SV_GroupID) {
  const uint3 count = rf_launch.workgroup_count;
  if (rf_workgroup_id.y == 1u) {
    results.InterlockedAdd(0u, int(1));
    return;
  }
  const float3 moved = scene.origin +
      mul(float2(float(rf_workgroup_id.x + 1u), scene.scale), scene.basis);
  const uint tmp = min(rf_workgroup_id.x, (rf_byte_size(results) - 64u) / 16u - 1u);
  const uint tmp_1 = min(rf_workgroup_id.x, 2u) * 4u / 4u;
  results.Store<float3>(tmp * 16u + 64u, moved);
  results.Store<float>(tmp * 16u + 76u, asfloat(weights[tmp_1 / 4u][tmp_1 % 4u]) +
      scene.lights[rf_workgroup_id.x % 2u].color.x);
  if (rf_workgroup_id.x + 1u == (rf_byte_size(results) - 64u) / 16u) {
    results.Store<uint3>(16u, count);
    const float3x2 tmp_2 = transpose(scene.basis);
    results.Store<float2>(32u, tmp_2[0]);
    results.Store<float2>(40u, tmp_2[1]);
    results.Store<float2>(48u, tmp_2[2]);
  }
}
