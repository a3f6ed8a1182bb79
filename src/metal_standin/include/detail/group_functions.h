// The functions that SIMD groups and quads have in common (MSL specification, section 6.10).
// Included once for each, with __METAL_GROUP(name) and __METAL_GROUP_WIDTH defined.

namespace metal {

class __METAL_GROUP(vote) {
 public:
  using vote_t = __metal::If<__METAL_GROUP_WIDTH == __metal::kQuadWidth, ushort, ulong>;

  constexpr explicit __METAL_GROUP(vote)(vote_t bits = 0) : __bits(bits) {}
  constexpr explicit operator vote_t() const { return __bits; }
  bool all() const { return (~__bits & __kMask) == 0; }
  bool any() const { return (__bits & __kMask) != 0; }

 private:
  static constexpr vote_t __kMask = ~0u >> (32 - __METAL_GROUP_WIDTH);
  vote_t __bits;
};

// The specification leaves the bits above the group's width undefined. We set them, so that a
// program which assumes zeros goes wrong here too.
inline __METAL_GROUP(vote) __METAL_GROUP(ballot)(bool vote) {
  const auto group = __metal::Share<__METAL_GROUP_WIDTH>(uint(vote) << __metal::ThisLane());
  const uint bits = group.Fold(__METAL_GROUP_WIDTH, 0, [](uint x, uint y) { return x | y; });
  return __METAL_GROUP(vote)(bits >> group.first | ~0ul << __METAL_GROUP_WIDTH);
}
inline __METAL_GROUP(vote) __METAL_GROUP(active_threads_mask)() {
  return __METAL_GROUP(ballot)(true);
}
inline bool __METAL_GROUP(any)(bool vote) { return __METAL_GROUP(ballot)(vote).any(); }
inline bool __METAL_GROUP(all)(bool vote) { return !__METAL_GROUP(any)(!vote); }
inline bool __METAL_GROUP(is_first)() {
  const auto group = __metal::Share<__METAL_GROUP_WIDTH>(0);
  return group.self == __builtin_ctz(group.active);
}
__METAL_ONLY_IN("fragment") inline bool __METAL_GROUP(is_helper_thread)() {
  return __metal::IsHelperThread();
}

// Metal's group functions take no bool or 64-bit values.
#define __METAL_SHARING(family, name, parameters, ...)                                  \
  template <class A, class T = __metal::Generic<__metal::family, A>>                    \
  __metal::Require<sizeof(__metal::LaneOf<T>) <= 4, T> __METAL_GROUP(name) parameters { \
    constexpr uint kWidth = __METAL_GROUP_WIDTH;                                        \
    const auto group = __metal::Share<kWidth>(T(a));                                    \
    return __VA_ARGS__;                                                                 \
  }
#define __METAL_FOLD(family, name, end, if_none, ...) \
  __METAL_SHARING(family, name, (A a),                \
                  group.Fold(end, T(if_none), [](T x, T y) { return __VA_ARGS__; }))

__METAL_SHARING(kNumbers, broadcast, (A a, ushort lane), group.At(lane))
__METAL_SHARING(kNumbers, broadcast_first, (A a), group.At(__builtin_ctz(group.active)))
__METAL_SHARING(kNumbers, shuffle, (A a, ushort lane), group.At(lane))
__METAL_SHARING(kNumbers, shuffle_xor, (A a, ushort mask), group.At(group.self ^ mask))
__METAL_SHARING(kNumbers, shuffle_up, (A a, ushort delta),
                group.At(group.self >= delta ? group.self - delta : group.self))
__METAL_SHARING(kNumbers, shuffle_down, (A a, ushort delta),
                group.At(group.self + delta < kWidth ? group.self + delta : group.self))
__METAL_SHARING(kNumbers, shuffle_rotate_up, (A a, ushort delta),
                group.At((group.self - delta) % kWidth))
__METAL_SHARING(kNumbers, shuffle_rotate_down, (A a, ushort delta),
                group.At((group.self + delta) % kWidth))

__METAL_FOLD(kIntegers, and, kWidth, 0, x& y)
__METAL_FOLD(kIntegers, or, kWidth, 0, x | y)
__METAL_FOLD(kIntegers, xor, kWidth, 0, x ^ y)
__METAL_FOLD(kNumbers, max, kWidth, 0, max(x, y))
__METAL_FOLD(kNumbers, min, kWidth, 0, min(x, y))
__METAL_FOLD(kNumbers, sum, kWidth, 0, x + y)
__METAL_FOLD(kNumbers, product, kWidth, 1, x* y)
__METAL_FOLD(kNumbers, prefix_exclusive_sum, group.self, 0, x + y)
__METAL_FOLD(kNumbers, prefix_exclusive_product, group.self, 1, x* y)
__METAL_FOLD(kNumbers, prefix_inclusive_sum, group.self + 1, 0, x + y)
__METAL_FOLD(kNumbers, prefix_inclusive_product, group.self + 1, 1, x* y)

#undef __METAL_FOLD
#undef __METAL_SHARING

}  // namespace metal
