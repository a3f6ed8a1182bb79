#pragma clang diagnostic ignored "-Wall"
#pragma METAL fp math_mode(relaxed)
#include <metal_stdlib>
using namespace metal;

// No macro of Metal's may replace a name of this program's.
#undef Scale
#undef by
#undef and_
#undef main_arguments
#undef group0_size
#undef main_group0
#undef tint
#undef rows
#undef group0
#undef main_group1
#undef canvas
#undef moved
#undef main_group3
#undef scale
#undef counter
#undef area
#undef main_
#undef shift
#undef arguments
#undef group1
#undef group3
#undef group0_1
#undef group0_length

namespace rf_program {

struct Scale {
  uint by;
  uint and_;
};

struct main_arguments {
  uint group0_size;
};

struct main_group0 {
  uint2 rf_padding0[2];
  constant packed_uint3* tint [[id(2)]];
  constant uint4* rows [[id(3)]];
  uint2 rf_padding2[3];
  device uint* group0 [[id(7)]];
};

struct main_group1 {
  uint2 rf_padding0[1];
  texture2d<uint, access::read_write> canvas [[id(1)]];
  uint2 rf_padding1[2];
  texture2d<uint> moved [[id(4)]];
};

struct main_group3 {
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
    constant main_arguments& arguments [[buffer(30)]],
    constant main_group0& group0 [[buffer(0)]],
    constant main_group1& group1 [[buffer(1)]],
    constant main_group3& group3 [[buffer(3)]]) {
  constant uint3& tint = *(constant uint3*)group0.tint;
  constant uint4* rows = group0.rows;
  device uint* group0_1 = group0.group0;
  constant Scale& scale = *group3.scale;
  device atomic_uint* counter = group3.counter;
  const uint group0_length = arguments.group0_size / 4u;
  group0_1[0] = shift + (*(constant packed_uint3*)&tint).x + (*(constant packed_uint3*)&tint).y +
      (*(constant packed_uint3*)&tint).z;
  group0_1[min(1u, group0_length - 1u)] = rows[1].z;
  group0_1[min(2u, group0_length - 1u)] = area(scale);
  group0_1[min(3u, group0_length - 1u)] = group0_length;
  group0_1[min(4u, group0_length - 1u)] =
      atomic_fetch_add_explicit(counter, 2u, memory_order_relaxed);
  const uint4 tmp = group1.canvas.read(uint2(int2(0))) + group1.moved.read(uint2(int2(0)), 0u);
  rf_fence_texture2d_uint(group1.canvas);
  group1.canvas.write(tmp, uint2(int2(0)));
  rf_fence_texture2d_uint(group1.canvas);
  group0_1[min(5u, group0_length - 1u)] = group1.canvas.read(uint2(int2(0))).x;
}

}  // namespace rf_program
