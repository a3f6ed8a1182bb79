#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef Scale
#undef by
#undef and_
#undef group0_size
#undef tint
#undef rows
#undef group0
#undef canvas
#undef moved
#undef scale
#undef counter
#undef area
#undef main_
#undef shift
#undef group0_length

namespace rf_program {

struct Scale {
  uint by;
  uint and_;
};

struct rf_main_arguments {
  uint group0_size;
};

struct rf_main_group0 {
  uint2 rf_padding0[2];
  constant packed_uint3* tint [[id(2)]];
  constant uint4* rows [[id(3)]];
  uint2 rf_padding2[3];
  device uint* group0 [[id(7)]];
};

struct rf_main_group1 {
  uint2 rf_padding0[1];
  texture2d<uint, access::read_write> canvas [[id(1)]];
  uint2 rf_padding1[2];
  texture2d<uint> moved [[id(4)]];
};

struct rf_main_group3 {
  constant Scale* scale [[id(0)]];
  device atomic_uint* counter [[id(1)]];
};

static void rf_fence_texture2d_uint(texture2d<uint, access::read_write> image) {
  image.fence();
}

static uint area(constant Scale& scale) {
  return scale.by * scale.and_;
}

[[host_name("main_")]]
[[max_total_threads_per_threadgroup(1)]]
kernel void main_(
    constant uint& shift [[buffer(29)]],
    constant rf_main_arguments& rf_arguments [[buffer(30)]],
    constant rf_main_group0& rf_group0 [[buffer(0)]],
    constant rf_main_group1& rf_group1 [[buffer(1)]],
    constant rf_main_group3& rf_group3 [[buffer(3)]]) {
  constant uint3& tint = *(constant uint3*)rf_group0.tint;
  constant uint4* rows = rf_group0.rows;
  device uint* group0 = rf_group0.group0;
  constant Scale& scale = *rf_group3.scale;
  device atomic_uint* counter = rf_group3.counter;
  const uint group0_length = rf_arguments.group0_size / 4u;
  group0[0] = shift + (*(constant packed_uint3*)&tint).x + (*(constant packed_uint3*)&tint).y +
      (*(constant packed_uint3*)&tint).z;
  group0[min(1u, group0_length - 1u)] = rows[1].z;
  group0[min(2u, group0_length - 1u)] = area(scale);
  group0[min(3u, group0_length - 1u)] = group0_length;
  group0[min(4u, group0_length - 1u)] =
      atomic_fetch_add_explicit(counter, 2u, memory_order_relaxed);
  const uint4 tmp = rf_group1.canvas.read(uint2(int2(0))) +
      rf_group1.moved.read(uint2(int2(0)), 0u);
  rf_fence_texture2d_uint(rf_group1.canvas);
  rf_group1.canvas.write(tmp, uint2(int2(0)));
  rf_fence_texture2d_uint(rf_group1.canvas);
  group0[min(5u, group0_length - 1u)] = rf_group1.canvas.read(uint2(int2(0))).x;
}

}  // namespace rf_program
