// Vertex and fragment functions in the style of hand-written Metal, for metal_cpu_draw_test.cc.
#include <metal_stdlib>
using namespace metal;

namespace scene {

typedef struct {
  float2 point [[attribute(0)]];
  half4 tint [[ attribute(2) ]];
} Vertex;

struct Ramps {
  float across, down;
};

struct Varyings {
  float4 position [[position, invariant]];
  float size [[point_size]];
  half4 tint;
  Ramps ramps;
  ushort number [[user(number)]];

  float sum() const { return ramps.across + ramps.down; }
};

vertex Varyings place(Vertex in [[stage_in]], ushort id [[vertex_id]]) {
  return {float4(in.point, 0.5, 1), 1, in.tint, {in.point.x, in.point.y}, ushort(id + 5)};
}

}  // namespace scene

[[vertex]] float4 cover(uint id [[vertex_id]]) {
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0.5, 1);
}

fragment float4 same_struct(scene::Varyings in [[stage_in]]) {
  return float4(in.sum(), in.tint.y, in.tint.w, in.number);
}

struct Reordered {
  ushort renamed [[user(number)]];
  scene::Ramps ramps [[flat]];
};
fragment half4 other_struct(Reordered in [[stage_in]], float3 weights [[barycentric_coord]]) {
  return half4(in.renamed, in.ramps.across, weights.y, weights.z);
}

fragment float4 fetch(float4 earlier [[color(0)]], uint sample [[sample_id]]) {
  return float4(earlier.x + 1, get_sample_position(sample), get_num_samples());
}

fragment float4 discard_left(float4 position [[position]], device float* marks [[buffer(0)]]) {
  const uint column = position.x;
  marks[column] = 1;
  if (column == 0) discard_fragment();
  marks[2 + column] = 1;
  return quad_sum(float(simd_is_helper_thread()));
}

fragment void late(float4 position [[position]], device float* marks [[buffer(0)]]) {
  marks[uint(position.x)] = 1;
}
[[early_fragment_tests]] fragment void early(float4 position [[position]],
                                             device float* marks [[buffer(0)]]) {
  marks[uint(position.x)] = 1;
}

// The quad's lanes leave the loop one by one, with 0, 1, 3 and 6.
fragment float4 after_loop(uint lane [[thread_index_in_quadgroup]]) {
  float sum = 0;
  for (uint step = 1; step <= lane; ++step) {
    sum += step + 0 * quad_broadcast(step, 3);
  }
  return float4(sum, dfdx(sum), dfdy(sum), fwidth(-sum));
}

// Both columns take a derivative, but not at the same place.
fragment float4 divergent(float4 position [[position]]) {
  if (position.x < 1) {
    return dfdx(position.x);
  }
  return dfdx(position.x);
}

// Each of the rest is an error.

struct Missing {
  float value [[user(missing)]];
};
fragment float4 unwritten(Missing in [[stage_in]]) { return in.value; }

struct Mistyped {
  float4 tint;
};
fragment float4 mistyped(Mistyped in [[stage_in]]) { return in.tint; }

fragment uint4 integers() { return 1; }

fragment float4 sprite(float2 at [[point_coord]]) { return at.xyxy; }

fragment float4 overflow(float4 position [[position]]) { return int(position.x * 1e20); }

struct Nearer {
  float depth [[depth(less)]];
};
fragment Nearer farther() { return {0.75}; }
