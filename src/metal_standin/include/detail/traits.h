// How the library's templates stand in for Metal's overload sets.
//
// Metal declares each function once for every scalar and vector type. That is thousands of
// declarations, and slow to parse. Here each is one template, and Generic works out which of those
// overloads a call would have picked.
#pragma once

namespace __metal {

// Vector has a namespace of its own, so that argument-dependent lookup finds only its operators and
// not our helpers.
namespace vectors {
template <class T, int N, bool Packed = false>
struct Vector;
}
using vectors::Vector;

// Reports behavior that MSL leaves undefined. Only metal-cpu defines it.
[[noreturn]] void Undefined(const char* what);

template <bool Condition, class Then, class Else>
struct Choice {
  using Type = Then;
};
template <class Then, class Else>
struct Choice<false, Then, Else> {
  using Type = Else;
};
template <bool Condition, class Then, class Else>
using If = typename Choice<Condition, Then, Else>::Type;

template <bool Condition, class T>
struct Requirement {};
template <class T>
struct Requirement<true, T> {
  using Type = T;
};
template <bool Condition, class T = void>
using Require = typename Requirement<Condition, T>::Type;

template <class T>
T Copy(T);
template <class T>
T& Object();
// T without its qualifiers and its address space.
template <class T>
using Unqualified = decltype(Copy(Object<T>()));

template <class T>
using Unsigned = __make_unsigned(T);

// Sets of scalar types.
enum Family : unsigned {
  kBools = 1,
  kWords = 2,  // int and uint.
  kOtherIntegers = 4,
  kHalves = 8,
  kSingles = 16,
  kIntegers = kWords | kOtherIntegers,
  kBits = kBools | kIntegers,
  kFloats = kHalves | kSingles,
  kNumbers = kIntegers | kFloats,
  kScalars = kBools | kNumbers,
};

template <class T>
constexpr unsigned kFamily = __is_same(T, bool)                            ? kBools
                             : __is_same(T, int) || __is_same(T, unsigned) ? kWords
                             : __is_integral(T)                            ? kOtherIntegers
                             : __is_same(T, _Float16)                      ? kHalves
                             : __is_same(T, float)                         ? kSingles
                                                                           : 0u;

template <class T>
struct Shape {
  using Lane = T;
  using Unpacked = void;
  template <class U>
  using With = U;
  static constexpr int kLanes = 1;
};
template <class T, int N, bool Packed>
struct Shape<Vector<T, N, Packed>> {
  using Lane = T;
  using Unpacked = Vector<T, N>;
  template <class U>
  using With = Vector<U, N>;
  static constexpr int kLanes = N;
};

template <class T>
using LaneOf = typename Shape<T>::Lane;
template <class T, class Lane>
using WithLane = typename Shape<T>::template With<Lane>;
template <class T>
constexpr int kLanes = Shape<T>::kLanes;
template <class T>
constexpr bool kIsScalar = __is_convertible(T, float);
template <class T>
constexpr bool kIsOperand = kLanes<T> > 1 || kIsScalar<T>;

// Agreed<A, B> is the type that A and B agree on, where void agrees with anything. It is Ambiguous
// if they differ.
struct Ambiguous;
template <class A, class B>
using Agreed = If<__is_void(A), B, If<__is_void(B) || __is_same(A, B), A, Ambiguous>>;

// Imitates overload resolution. Vectors never convert implicitly, so a vector argument decides the
// overload. Among scalars, an overload wins only if no argument exactly matches a different one:
// for a float x, pow(x, 2) is fine, but max(x, 2) is ambiguous.
template <unsigned Overloads, class A, class B, class C>
struct Resolution {
  template <class T>
  using Exact = If<(kFamily<T> & Overloads) != 0, T, void>;
  using Vectors = Agreed<Agreed<typename Shape<A>::Unpacked, typename Shape<B>::Unpacked>,
                         typename Shape<C>::Unpacked>;
  using Type = If<__is_void(Vectors), Agreed<Agreed<Exact<A>, Exact<B>>, Exact<C>>, Vectors>;
  static constexpr bool kFound =
      (kFamily<LaneOf<Type>> & Overloads) != 0 && kIsOperand<A> && kIsOperand<B> && kIsOperand<C>;
};

// The T of the overload f(T, ...) that takes these arguments.
template <unsigned Overloads, class A, class B = A, class C = A>
using Generic =
    Require<Resolution<Overloads, A, B, C>::kFound, typename Resolution<Overloads, A, B, C>::Type>;

// The same, where there are overloads only for vectors.
template <unsigned Overloads, class A, class B = A, class C = A>
using GenericVector = Require<(kLanes<A> + kLanes<B> + kLanes<C> > 3), Generic<Overloads, A, B, C>>;

template <class T>
constexpr T Lane(T scalar, int) {
  return scalar;
}
template <class T, int N, bool Packed>
constexpr T Lane(const Vector<T, N, Packed>& vector, int index) {
  return vector.__lanes[index];
}

// Applies a scalar function to each lane.
template <class Result, class Function, class... Operands>
constexpr Result Map(Function function, Operands... operands) {
  if constexpr (kLanes<Result> == 1) {
    return Result(function(operands...));
  } else {
    Result result{};
    for (int i = 0; i < kLanes<Result>; ++i) {
      result.__lanes[i] = LaneOf<Result>(function(Lane(operands, i)...));
    }
    return result;
  }
}

}  // namespace __metal

// Each macro defines the function `name` for a family of types. Its last argument computes one
// lane, as an expression of x, y and z, which have the lane type L.
#define __METAL_UNARY(family, name, ...)                             \
  template <class A, class T = __metal::Generic<__metal::family, A>> \
  T name(A a) {                                                      \
    using L = __metal::LaneOf<T>;                                    \
    return __metal::Map<T>([](L x) { return __VA_ARGS__; }, T(a));   \
  }
#define __METAL_BINARY(family, name, ...)                                        \
  template <class A, class B, class T = __metal::Generic<__metal::family, A, B>> \
  T name(A a, B b) {                                                             \
    using L = __metal::LaneOf<T>;                                                \
    return __metal::Map<T>([](L x, L y) { return __VA_ARGS__; }, T(a), T(b));    \
  }
#define __METAL_TERNARY(family, name, ...)                                                   \
  template <class A, class B, class C, class T = __metal::Generic<__metal::family, A, B, C>> \
  T name(A a, B b, C c) {                                                                    \
    using L = __metal::LaneOf<T>;                                                            \
    return __metal::Map<T>([](L x, L y, L z) { return __VA_ARGS__; }, T(a), T(b), T(c));     \
  }

// Makes a call an error, at the caller's place in the source.
#define __METAL_ERROR_IF(condition, message) \
  __attribute__((diagnose_if(condition, message, "error")))

// Repeats a member function for each address space of its object. metal-cpu has only one.
#ifdef __METAL_CPU__
#define __METAL_FOR_EACH_SPACE(member) member() member(const)
#else
#define __METAL_FOR_EACH_SPACE(member)                                                        \
  member(thread) member(const thread) member(device) member(const device) member(threadgroup) \
      member(const threadgroup) member(constant)
#endif
