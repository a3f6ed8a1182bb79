#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef project_in
#undef point
#undef project_out
#undef position
#undef uv
#undef layer
#undef distances
#undef VertexOutput
#undef shade_in
#undef shade_out
#undef color
#undef depth
#undef Varyings
#undef Fragment
#undef project
#undef in
#undef transform
#undef instance
#undef out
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

struct project_in {
  float3 point [[attribute(3)]];
};

struct project_out {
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

struct shade_in {
  float2 uv [[user(location0)]] [[centroid_no_perspective]];
  int layer [[user(location1)]] [[flat]];
};

struct shade_out {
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
vertex project_out project(
    project_in in [[stage_in]],
    constant float4x4& transform [[buffer(0)]],
    uint instance [[instance_id]]) {
  project_out out = {};
  rf_array2_float distances = {};
  const float3 point = in.point;
  const VertexOutput tmp = VertexOutput{transform * float4(point, 1.0f), point.xy, int(instance),
      {{point.x, point.y}}};
  out.position = tmp.position;
  out.uv = tmp.uv;
  out.layer = tmp.layer;
  distances = tmp.distances;
  out.distances[0] = distances.at[0];
  out.distances[1] = distances.at[1];
  return out;
}

[[host_name("shade")]]
fragment shade_out shade(
    shade_in in [[stage_in]],
    texture2d_array<float> albedo [[texture(0)]],
    depth2d<float> shadows [[texture(1)]],
    sampler bilinear [[sampler(0)]],
    sampler nearer [[sampler(1)]],
    float4 position [[position]],
    bool front [[front_facing]]) {
  shade_out out = {};
  const float2 uv = in.uv;
  const int layer = in.layer;
  const Varyings varyings = Varyings{position, uv, layer};
  const float4 color = albedo.sample(bilinear, varyings.uv, uint(max(varyings.layer, 0)),
      int2(1, -1));
  const float lit = shadows.sample_compare(nearer, varyings.uv, varyings.position.z, level(0.0f));
  const float4 greens = albedo.gather(bilinear, varyings.uv, 0u, int2(0), component::y);
  if (!front) {
    discard_fragment();
  }
  const Fragment tmp = Fragment{color * lit + greens, varyings.position.z};
  out.color = tmp.color;
  out.depth = saturate(tmp.depth);
  return out;
}

}  // namespace rf_program
