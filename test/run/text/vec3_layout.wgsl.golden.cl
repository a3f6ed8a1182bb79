typedef struct {
  float x, y, z;
} rf_packed_float3;

typedef struct __attribute__((aligned(16))) {
  rf_packed_float3 origin;
  float reach;
} Ray;

typedef struct __attribute__((aligned(32))) {
  Ray first;
  Ray second;
  float spaced;
  char rf_padding0[28];
  float3 points[2];
  float total;
  char rf_padding1[28];
  float last;
} Scene;

static rf_packed_float3 rf_pack_float3(float3 v) {
  return (rf_packed_float3){v.x, v.y, v.z};
}

static float3 rf_unpack_float3(rf_packed_float3 v) {
  return (float3)(v.x, v.y, v.z);
}

static void double_(private float3* v) {
  *(private rf_packed_float3*)v =
      rf_pack_float3(rf_unpack_float3(*(private rf_packed_float3*)v) * 2.0f);
}

__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void main_(constant uint* lane, global Scene* scene) {
  const Ray old = scene->first;
  Ray ray = old;
  double_((private float3*)&ray.origin);
  scene->first = ray;
  const float y = ((global float*)(global float3*)&scene->second.origin)[min(*lane, 2u)];
  scene->second.origin = rf_pack_float3(rf_unpack_float3(old.origin));
  ((global float*)(global float3*)&scene->second.origin)[min(*lane, 2u)] = y + 100.0f;
  *(global rf_packed_float3*)&scene->points[min(*lane - 1u, 1u)] =
      rf_pack_float3(rf_unpack_float3(old.origin).zyx);
  scene->total += ((Ray){rf_pack_float3(rf_unpack_float3(old.origin)), old.reach}).reach;
}
