#if __HLSL_VERSION < 2021
#error Compile this file as HLSL 2021, with -HV 2021.
#endif

struct rf_outputs_corner {
  float4 position : SV_Position;
  noperspective centroid float2 uv : TEXCOORD1;
  nointerpolation uint number : TEXCOORD3;
  float3 unlinked : TEXCOORD0;
};

struct rf_draw_values {
  uint first_vertex;
  uint first_instance;
};

struct Corner {
  uint number;
  float3 unlinked;
  float4 position;
  float2 uv;
};

struct rf_outputs_shade {
  float4 result : SV_Target0;
};

template <typename T>
void rf_ignore(T value) {}

cbuffer rf_cbuffer_rf_draw : register(b1, space1000) {
  rf_draw_values rf_draw;
};

rf_outputs_corner corner(float2 rf_in_point : TEXCOORD2, uint rf_instance_index : SV_InstanceID) {
  rf_outputs_corner rf_out = (rf_outputs_corner)0;
  const float2 point_ = rf_in_point;
  const uint instance = rf_instance_index + rf_draw.first_instance;
  const Corner tmp = {10u + instance, (float3)1.0f, float4(point_, 0.0f, 2.0f), point_};
  rf_out.number = tmp.number;
  rf_out.unlinked = tmp.unlinked;
  rf_out.position = tmp.position;
  rf_out.uv = tmp.uv;
  return rf_out;
}

rf_outputs_shade shade(
    float4 rf_fragment_position : SV_Position,
    noperspective centroid float2 rf_in_uv : TEXCOORD1,
    nointerpolation uint rf_in_number : TEXCOORD3) {
  rf_outputs_shade rf_out = (rf_outputs_shade)0;
  rf_ignore(rf_in_uv);
  const uint number = rf_in_number;
  const float4 position = float4(rf_fragment_position.xyz, 1.0f / rf_fragment_position.w);
  rf_out.result = float4(position.xyw, float(number));
  return rf_out;
}
