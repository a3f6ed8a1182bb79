// Render stages, in the style of ordinary Metal code.
#include <metal_stdlib>
#include <simd/simd.h>
using namespace metal;

typedef enum { kVertices = 0, kUniforms = 2 } BufferIndex;

typedef struct {
  matrix_float4x4 projection, view;
  simd::float3x3 normals;
  vector_float3 light;
  packed_float3 eye;
} Uniforms;

struct Vertex {
  float3 position [[attribute(0)]];
  half3 normal [[attribute(1)]];
  float2 uv [[ attribute(2) ]];
};

struct Varyings {
  float4 position [[position, invariant]];
  float size [[point_size]];
  float3 normal;
  float2 uv [[user(uv)]] [[centroid_perspective]];
  uint instance [[flat]];
};

struct Targets {
  half4 color [[color(0), index(0)]];
  half4 blend [[color(0), index(1)]];
  float depth [[depth(greater)]];
};

struct Material {
  texture2d<half> albedo [[id(0)]];
  sampler filtering [[id(1)]];
  constant float4* tints [[id(2)]];
};

constant bool has_shadows [[function_constant(0)]];
constant bool is_flat = !has_shadows && is_function_constant_defined(has_shadows);
constant float3 kLuma = float3(0.2126, 0.7152, 0.0722) * 1;
constant float2 kCorners[] = {{-1, -1}, {3, -1}, float2(-1, 3)};
constant float2x2 kTurn = {{0, 1}, {-1, 0}};
constexpr sampler kShadow(coord::normalized, filter::linear, compare_func::less);

static inline float3x3 upper(float4x4 m) { return float3x3(m[0].xyz, m[1].xyz, m[2].xyz); }

vertex Varyings shade_vertex(Vertex in [[stage_in]], constant Uniforms& u [[buffer(kUniforms)]],
                             ushort instance [[instance_id]]) {
  Varyings out;
  out.position = u.projection * u.view * float4(in.position - u.eye, 1.0);
  out.position.xy += kTurn * kCorners[instance % 3];
  out.position.y *= -1;
  out.normal = normalize(upper(u.view) * u.normals * float3(in.normal));
  out.uv = in.uv.yx;
  out.instance = instance;
  return out;
}

[[vertex]] float4 cover(uint id [[vertex_id]]) { return float4(kCorners[id], 0, 1); }

fragment Targets shade_fragment(Varyings in [[stage_in]], bool front [[front_facing]],
                                constant Uniforms& u, constant Material& material [[buffer(3)]],
                                array<texturecube<float>, 2> skies [[texture(1)]],
                                depth2d<float> shadow [[texture(0), function_constant(has_shadows)]]) {
  constexpr sampler repeating(address::repeat, mip_filter::linear, max_anisotropy(4));
  half4 color = material.albedo.sample(material.filtering, in.uv, bias(1)) * half4(material.tints[0]);
  if (color.a < 0.5h) discard_fragment();

  const float3 normal = front ? in.normal : -in.normal;
  float light = saturate(dot(normal, u.light)) + pow(max(dot(reflect(u.eye, normal), kLuma), 0.0), 8);
  if (has_shadows) light *= shadow.sample_compare(kShadow, in.uv, in.position.z, level(0), int2(1));
  color.rgb = mix(color.rgb * light, half3(skies[1].sample(repeating, normal).rgb), 0.25);
  color.a = smoothstep(0.0, fwidth(light), fast::sin(light * M_PI_F));
  return {color, 1 - color, in.position.z};
}
