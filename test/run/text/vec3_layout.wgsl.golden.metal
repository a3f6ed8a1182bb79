#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef Ray
#undef origin
#undef reach
#undef Scene
#undef first
#undef second
#undef spaced
#undef points
#undef total
#undef last
#undef double_
#undef v
#undef main_
#undef lane
#undef scene
#undef old
#undef ray
#undef y

namespace rf_program {

struct __attribute__((aligned(16))) Ray {
  packed_float3 origin;
  float reach;
};

struct __attribute__((aligned(32))) Scene {
  Ray first;
  Ray second;
  float spaced;
  char rf_padding0[28];
  float3 points[2];
  float total;
  char rf_padding1[28];
  float last;
};

static void double_(thread float3* v) {
  *(thread packed_float3*)v = packed_float3(float3(*(thread packed_float3*)v) * 2.0f);
}

[[host_name("main_")]]
[[max_total_threads_per_threadgroup(1)]]
kernel void main_(constant uint& lane [[buffer(0)]], device Scene* scene [[buffer(1)]]) {
  const Ray old = scene->first;
  Ray ray = old;
  double_((thread float3*)&ray.origin);
  scene->first = ray;
  const float y = scene->second.origin[min(lane, 2u)];
  scene->second.origin = packed_float3(float3(old.origin));
  scene->second.origin[min(lane, 2u)] = y + 100.0f;
  *(device packed_float3*)&scene->points[min(lane - 1u, 1u)] =
      packed_float3(float3(old.origin).zyx);
  scene->total += Ray{packed_float3(float3(old.origin)), old.reach}.reach;
}

}  // namespace rf_program
