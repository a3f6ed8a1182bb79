// Vectors and packed vectors (MSL specification, sections 2.2, 2.24 and 3.1).
//
// They are classes, since Clang's own vectors follow OpenCL: those have no constructors, and their
// comparisons give integers.
#pragma once

#include <detail/traits.h>

namespace __metal {

enum class Arithmetic { kAdd, kSubtract, kMultiply };

// Does the arithmetic in the lane's own type. C++ would promote a narrow lane to int, which would
// hide a signed lane's overflow, and could make the product of two ushorts overflow.
template <Arithmetic Operation, class T>
constexpr T Calculate(T x, T y) {
  if constexpr (__is_integral(T)) {
    T result = 0;
    const bool overflowed = Operation == Arithmetic::kAdd ? __builtin_add_overflow(x, y, &result)
                            : Operation == Arithmetic::kSubtract
                                ? __builtin_sub_overflow(x, y, &result)
                                : __builtin_mul_overflow(x, y, &result);
    if (__is_signed(T) && overflowed) Undefined("signed integer overflow in a vector");
    return result;
  } else {
    return Operation == Arithmetic::kAdd        ? x + y
           : Operation == Arithmetic::kSubtract ? x - y
                                                : x * y;
  }
}

template <class T>
constexpr T Remainder(T x, T y) {
  if (x < 0 || y < 0) Undefined("remainder with a negative operand");
  return x % y;
}

template <class T>
constexpr unsigned ShiftCount(T count) {
  return unsigned(count) % (8 * sizeof(T));
}

// The number of lanes that an argument supplies to a constructor of a vector of T. An unsuitable
// argument counts as 8, so that no constructor matches.
template <class T, class Part>
constexpr int kLanesGiven = kIsScalar<Part> || __is_same(LaneOf<Part>, T) ? kLanes<Part> : 8;

namespace vectors {

// Like Clang's vectors, it may alias any type.
template <class T, int N, bool Packed>
struct __attribute__((may_alias)) Vector {
  static_assert(kFamily<T> != 0, "a vector's components must be scalars");
  static_assert(2 <= N && N <= 4, "a vector has 2, 3 or 4 components");

  Vector() = default;

  constexpr Vector(T scalar) : __lanes{} {
    for (int i = 0; i < N; ++i) __lanes[i] = scalar;
  }

  template <bool OtherPacked>
  constexpr Vector(Vector<T, N, OtherPacked> other) : __lanes{} {
    __fill(0, other);
  }

  template <class U, bool OtherPacked, class = Require<!__is_same(U, T)>>
  constexpr explicit Vector(Vector<U, N, OtherPacked> other) : __lanes{} {
    __fill(0, other);
  }

  template <
      class A, class B, class... Rest,
      class = Require<((kLanesGiven<T, A> + kLanesGiven<T, B>)+... + kLanesGiven<T, Rest>) == N>>
  constexpr Vector(A a, B b, Rest... rest) : __lanes{} {
    int filled = __fill(__fill(0, a), b);
    ((filled = __fill(filled, rest)), ...);
  }

  // These two are templates so that copying stays trivial.
  template <class = void>
  Vector(const volatile Vector& other) : __lanes{} {
    for (int i = 0; i < N; ++i) __lanes[i] = other.__lanes[i];
  }
  template <class = void>
  void operator=(Vector other) volatile {
    for (int i = 0; i < N; ++i) __lanes[i] = other.__lanes[i];
  }

  typedef T __attribute__((may_alias)) __Lane;
  constexpr __Lane& operator[](unsigned long index) { return __lanes[__checked(index)]; }
  constexpr T operator[](unsigned long index) const { return __lanes[__checked(index)]; }

  // The swizzles that the program names, .x among them. See SwizzleMembers.
  __METAL_SWIZZLES

  template <class Part>
  constexpr int __fill(int first, Part part) {
    for (int i = 0; i < kLanes<Part>; ++i) __lanes[first + i] = T(Lane(part, i));
    return first + kLanes<Part>;
  }

  static constexpr unsigned long __checked(unsigned long index) {
    if (index >= N) Undefined("vector index out of range");
    return index;
  }

  static constexpr int __kStored = N == 3 && !Packed ? 4 : N;
  alignas(Packed ? sizeof(T) : sizeof(T) * __kStored) T __lanes[__kStored];
};

#define __METAL_OPERATOR(family, op, ResultLane, ...)                                      \
  template <class A, class B, class T = GenericVector<family, A, B>, class L = LaneOf<T>>  \
  constexpr WithLane<T, ResultLane> operator op(A a, B b) {                                \
    return Map<WithLane<T, ResultLane>>([](L x, L y) { return __VA_ARGS__; }, T(a), T(b)); \
  }
__METAL_OPERATOR(kNumbers, +, L, Calculate<Arithmetic::kAdd>(x, y))
__METAL_OPERATOR(kNumbers, -, L, Calculate<Arithmetic::kSubtract>(x, y))
__METAL_OPERATOR(kNumbers, *, L, Calculate<Arithmetic::kMultiply>(x, y))
__METAL_OPERATOR(kNumbers, /, L, x / y)
__METAL_OPERATOR(kIntegers, %, L, Remainder(x, y))
__METAL_OPERATOR(kBits, &, L, x& y)
__METAL_OPERATOR(kBits, |, L, x | y)
__METAL_OPERATOR(kBits, ^, L, x ^ y)
__METAL_OPERATOR(kBools, &&, bool, x&& y)
__METAL_OPERATOR(kBools, ||, bool, x || y)
__METAL_OPERATOR(kScalars, ==, bool, x == y)
__METAL_OPERATOR(kScalars, !=, bool, x != y)
__METAL_OPERATOR(kScalars, <, bool, x < y)
__METAL_OPERATOR(kScalars, <=, bool, x <= y)
__METAL_OPERATOR(kScalars, >, bool, x > y)
__METAL_OPERATOR(kScalars, >=, bool, x >= y)
#undef __METAL_OPERATOR

// A shift's count must be a scalar, or a vector of integers with the same width and lane count.
template <class A, class Count>
using Shifted = Require<(kLanes<Count> == 1 ? kIsScalar<Count>
                                            : kLanes<Count> == kLanes<A> &&
                                                  sizeof(LaneOf<Count>) == sizeof(LaneOf<A>)) &&
                            (kFamily<LaneOf<Count>> & kFloats) == 0,
                        GenericVector<kIntegers, A>>;

template <class A, class Count, class T = Shifted<A, Count>, class L = LaneOf<T>>
constexpr T operator<<(A a, Count count) {
  return Map<T>([](L x, L y) { return Unsigned<L>(x) << ShiftCount(y); }, a, T(count));
}
template <class A, class Count, class T = Shifted<A, Count>, class L = LaneOf<T>>
constexpr T operator>>(A a, Count count) {
  return Map<T>([](L x, L y) { return x >> ShiftCount(y); }, a, T(count));
}

#define __METAL_ASSIGNMENT(op, assignment)                                     \
  template <class A, class B, class = GenericVector<kScalars, Unqualified<A>>> \
  constexpr auto operator assignment(A& a, B b)->decltype(a = a op b, a) {     \
    a = a op b;                                                                \
    return a;                                                                  \
  }
__METAL_ASSIGNMENT(+, +=)
__METAL_ASSIGNMENT(-, -=)
__METAL_ASSIGNMENT(*, *=)
__METAL_ASSIGNMENT(/, /=)
__METAL_ASSIGNMENT(%, %=)
__METAL_ASSIGNMENT(&, &=)
__METAL_ASSIGNMENT(|, |=)
__METAL_ASSIGNMENT(^, ^=)
__METAL_ASSIGNMENT(<<, <<=)
__METAL_ASSIGNMENT(>>, >>=)
#undef __METAL_ASSIGNMENT

template <class A, class T = GenericVector<kNumbers, A>>
constexpr T operator+(A a) {
  return a;
}
template <class A, class T = GenericVector<kNumbers, A>, class L = LaneOf<T>>
constexpr T operator-(A a) {
  return Map<T>(
      [](L x) { return __is_integral(L) ? Calculate<Arithmetic::kSubtract>(L(0), x) : -x; }, a);
}
template <class A, class T = GenericVector<kIntegers, A>>
constexpr T operator~(A a) {
  return a ^ LaneOf<T>(-1);
}
template <class A, class T = GenericVector<kBools, A>>
constexpr T operator!(A a) {
  return a ^ true;
}

#define __METAL_STEP(op, step)                                           \
  template <class A, class = GenericVector<kIntegers, Unqualified<A>>>   \
  constexpr A& operator step(A& a) {                                     \
    a = a op 1;                                                          \
    return a;                                                            \
  }                                                                      \
  template <class A, class T = GenericVector<kIntegers, Unqualified<A>>> \
  constexpr T operator step(A& a, int) {                                 \
    const T before = a;                                                  \
    a = a op 1;                                                          \
    return before;                                                       \
  }
__METAL_STEP(+, ++)
__METAL_STEP(-, --)
#undef __METAL_STEP

// Clang finds no common type for two class objects in different address spaces. So the check
// rewrites `c ? a : b` to `c ? __metal_branch(), a : b`, and this operator copies a vector out of
// its address space. For other types the built-in comma applies, which changes nothing.
struct Branch {};
template <class T, int N, bool Packed>
constexpr const Vector<T, N, Packed> operator,(Branch, Vector<T, N, Packed> vector) {
  return vector;
}

}  // namespace vectors
}  // namespace __metal

constexpr __metal::vectors::Branch __metal_branch() { return {}; }
