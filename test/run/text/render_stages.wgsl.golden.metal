#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef point
#undef position
#undef uv
#undef layer
#undef distances
#undef VertexOutput
#undef color
#undef depth
#undef Varyings
#undef Fragment
#undef project
#undef transform
#undef instance
#undef shade
#undef albedo
#undef shadows
#undef bilinear
#undef nearer
#undef front
#undef varyings
#undef lit
#undef greens

namespace rf_program {

struct rf_project_in {
  float3 point [[attribute(3)]];
};

struct rf_project_out {
  float4 position [[position]] [[invariant]];
  float2 uv [[user(location0)]];
  int layer [[user(location1)]];
  float distances [[clip_distance]] [2];
};

struct rf_array2_float {
  float at[2];
};

struct VertexOutput {
  float4 position;
  float2 uv;
  int layer;
  rf_array2_float distances;
};

struct rf_shade_in {
  float2 uv [[user(location0)]] [[centroid_no_perspective]];
  int layer [[user(location1)]] [[flat]];
};

struct rf_shade_out {
  float4 color [[color(0)]];
  float depth [[depth(any)]];
};

struct Varyings {
  float4 position;
  float2 uv;
  int layer;
};

struct Fragment {
  float4 color;
  float depth;
};

[[host_name("project")]]
vertex rf_project_out project(
    rf_project_in rf_in [[stage_in]],
    constant float4x4& transform [[buffer(0)]],
    uint instance [[instance_id]]) {
  rf_project_out rf_out = {};
  rf_array2_float distances = {};
  const float3 point = rf_in.point;
  const VertexOutput tmp = VertexOutput{transform * float4(point, 1.0f), point.xy, int(instance),
      {{point.x, point.y}}};
  rf_out.position = tmp.position;
  rf_out.uv = tmp.uv;
  rf_out.layer = tmp.layer;
  distances = tmp.distances;
  rf_out.distances[0] = distances.at[0];
  rf_out.distances[1] = distances.at[1];
  return rf_out;
}

[[host_name("shade")]]
fragment rf_shade_out shade(
    rf_shade_in rf_in [[stage_in]],
    texture2d_array<float> albedo [[texture(0)]],
    depth2d<float> shadows [[texture(1)]],
    sampler bilinear [[sampler(0)]],
    sampler nearer [[sampler(1)]],
    float4 position [[position]],
    bool front [[front_facing]]) {
  rf_shade_out rf_out = {};
  const float2 uv = rf_in.uv;
  const int layer = rf_in.layer;
  const Varyings varyings = Varyings{position, uv, layer};
  const float4 color = albedo.sample(bilinear, varyings.uv, uint(max(varyings.layer, 0)),
      int2(1, -1));
  const float lit = shadows.sample_compare(nearer, varyings.uv, varyings.position.z, level(0.0f));
  const float4 greens = albedo.gather(bilinear, varyings.uv, 0u, int2(0), component::y);
  if (!front) {
    discard_fragment();
  }
  const Fragment tmp = Fragment{color * lit + greens, varyings.position.z};
  rf_out.color = tmp.color;
  rf_out.depth = saturate(tmp.depth);
  return rf_out;
}

}  // namespace rf_program
