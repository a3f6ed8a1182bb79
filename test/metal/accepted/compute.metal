// Kernels, templates and address spaces, in the style of ordinary Metal code.
#include <metal_stdlib>
using namespace metal;

namespace shapes {

struct Box {
  Box() thread {}
  Box(float3 center) : low(center - 1), high(center + 1) {}

  float3 size() const { return high - low; }
  float3 size() const device { return high - low; }
  float3 size() const threadgroup { return high - low; }
  void grow(float by) thread { high += by; }
  thread float3& corner() thread { return low; }
  static float margin() { return 0.5; }

  static constant constexpr int kCorners = 8;
  float3 low, high;
};

}  // namespace shapes

template <typename T, int N>
T sum(vec<T, N> v) {
  T total = 0;
#pragma unroll
  for (int i = 0; i < N; ++i) total += v[i];
  return total;
}

template <typename T>
void exchange(thread T& a, thread T& b) {
  T kept = a;
  a = b;
  b = kept;
}

template <typename Pointer>
float first(Pointer p) {
  return *p;
}

int where(const device float*) { return 0; }
int where(constant float*) { return 1; }
int where(float thread const*) { return 2; }

float4 choose(bool c, device float4* a, constant float4& b, threadgroup float* s, float4 v) {
  const float4 built = c ? float4(-INFINITY) : float4(0, 1, 2, 3);
  const float scalar = c ? *s : (*a)[0] + (c ? (*a).x : *s) + (c ? s[1] : v.x);
  float plain = 0;
  device float4* pointer = c ? 0 : a;
  return (c ? *a : b) + (c ? v : *pointer) + (c ? 1 : b) + (c ? b : scalar) + (c ? *s : plain) +
         (c ? float4(1, 2, 3, 4) : *a) + built;
}

kernel void boxes(device shapes::Box* boxes, constant shapes::Box& bounds, device float4x4& m,
                  device float* out, constant float* in, uint2 id [[thread_position_in_grid]]) {
  shapes::Box box = bounds;
  box.grow(sum(boxes[id.x].size()) + sum(box.size()) + shapes::Box::margin());
  exchange(box.corner(), box.high);
  boxes[id.y] = box;
  boxes->low.zx = boxes->high.xy;
  device float4* column = &m[1];
  (*column)[2] = m[0].w++;

  float local[2] = {first(out), first(in)};
  thread float* thread* indirect = nullptr;
  for (auto& x : local) x += where(out) + where(in) + where(local);
  *reinterpret_cast<device uint*>(out) = as_type<uint>(half2(local[0], local[1]));
}

template <typename T>
kernel void reduce(const device T* in [[buffer(0)]], volatile device atomic_uint* total [[buffer(1)]],
                   threadgroup T* scratch [[threadgroup(0)]], uint lane [[thread_index_in_simdgroup]]) {
#pragma STDC FP_CONTRACT OFF
  threadgroup array<uint, 32> partial;
  threadgroup atomic_int count, other;
  threadgroup T widened __attribute__((aligned(16)));
  threadgroup decltype(scratch[0] + 1) inferred alignas(sizeof(T));
  threadgroup T __attribute__((may_alias))* first = scratch;
  partial[lane] = simd_sum(in[lane]) + popcount(simd_vote::vote_t(simd_ballot(true)));
  threadgroup_barrier(mem_flags::mem_threadgroup | mem_flags::mem_device);
  atomic_fetch_add_explicit(&count, 1, memory_order_relaxed);
  atomic_fetch_max_explicit(total, partial[0], memory_order_relaxed);
}
template [[host_name("reduce_uint")]] kernel void reduce(const device uint*, volatile device atomic_uint*,
                                                         threadgroup uint*, uint);

[[kernel, max_total_threads_per_threadgroup(64)]] void blur(texture2d<half, access::read> in,
                                                            texture2d<half, access::write> out,
                                                            ushort2 id [[thread_position_in_grid]]) {
  if (any(id >= ushort2(out.get_width(), out.get_height()))) return;
  out.write((in.read(id) + in.read(id + 1)) / 2, id);
}
