// Compiled after prelude.h, in front of a program that has a vertex or a fragment function. It
// moves values between such a function and the driver.
//
// The translation knows the names of a struct's members, but not their types. So for each parameter
// and for the result it writes a generic lambda that lists them, with the index that each has in
// the driver's arrays. The templates here do the rest:
//
//   [](auto& value, auto visit) { visit(value.color, 0); visit(value.uv, 1); }
#pragma once

namespace __metal {

void DiscardFragment() { context.discard(context.scheduler); }
bool IsHelperThread() { return ThisThread().is_helper; }
uint SampleCount() { return context.sample_count; }

float2 SamplePosition(uint index) {
  if (index >= context.sample_count) Undefined("the position of a sample that does not exist");
  return {context.sample_positions[index][0], context.sample_positions[index][1]};
}

namespace render {

// A scalar, a vector, or the C array that holds clip distances.
template <class T>
struct Lanes {
  using Scalar = LaneOf<T>;
  static constexpr uint kCount = kLanes<T>;
};
template <class T, size_t N>
struct Lanes<T[N]> {
  using Scalar = T;
  static constexpr uint kCount = N;
};

template <class T>
abi::ValueType TypeOf(const T&) {
  using Scalar = typename Lanes<T>::Scalar;
  using Kind = abi::ValueType::Kind;
  static_assert(kFamily<Scalar> != 0 && sizeof(Scalar) <= 4 && Lanes<T>::kCount <= abi::kMaxLanes,
                "metal-cpu passes only scalars, vectors and plainly named structs between stages");
  const Kind kind = kFamily<Scalar> == kBools          ? Kind::kBool
                    : (kFamily<Scalar> & kFloats) != 0 ? Kind::kFloat
                    : __is_signed(Scalar)              ? Kind::kSigned
                                                       : Kind::kUnsigned;
  return {kind, sizeof(Scalar), Lanes<T>::kCount};
}

template <class T>
void Load(T& variable, const abi::Value& value) {
  using Scalar = typename Lanes<T>::Scalar;
  // An integer goes through long, so that it wraps if the variable is narrow.
  using Wide = If<__is_integral(Scalar), long, float>;
  Scalar lanes[Lanes<T>::kCount];
  for (uint lane = 0; lane < Lanes<T>::kCount; ++lane) lanes[lane] = Wide(value.lanes[lane]);
  __builtin_memcpy(&variable, lanes, sizeof(lanes));
}

template <class T>
void Store(const T& variable, abi::Value& value) {
  using Scalar = typename Lanes<T>::Scalar;
  using Wide = If<__is_integral(Scalar), long, float>;
  Scalar lanes[Lanes<T>::kCount];
  __builtin_memcpy(lanes, &variable, sizeof(lanes));
  for (uint lane = 0; lane < Lanes<T>::kCount; ++lane) value.lanes[lane] = Wide(lanes[lane]);
}

// Distinguishes those lambdas from the resources among a function's inputs.
template <class List>
struct Varyings {
  List list;
};
template <class List>
Varyings<List> Listed(List list) {
  return {list};
}

template <class Parameter, class Resource>
Parameter Receive(Resource resource) {
  return Bind<Parameter>(resource);
}
template <class Parameter, class List>
Parameter Receive(Varyings<List> varyings) {
  const abi::Value* inputs = context.inputs[ThisThread().index];
  Parameter parameter;
  varyings.list(parameter, [&](auto& member, uint index) { Load(member, inputs[index]); });
  return parameter;
}

template <class Result, class... Parameters, class List, class... Inputs>
void Run(Result (*function)(Parameters...), Varyings<List> result, Inputs... inputs) {
  if constexpr (__is_void(Result)) {
    function(Receive<Parameters>(inputs)...);
  } else {
    Result value = function(Receive<Parameters>(inputs)...);
    abi::Value* outputs = context.outputs[ThisThread().index];
    result.list(value, [&](auto& member, uint index) { Store(member, outputs[index]); });
  }
}

template <class T, class Resource>
void ListTypes(Resource, abi::ValueType*) {}

// This runs in the driver's own process, so it must not run a constructor of the program's.
template <class T, class List>
void ListTypes(Varyings<List> varyings, abi::ValueType* types) {
  if constexpr (!__is_void(T)) {
    alignas(T) char storage[sizeof(T)];
    varyings.list(*reinterpret_cast<T*>(storage),
                  [&](auto& member, uint index) { types[index] = TypeOf(member); });
  }
}

template <class Result, class... Parameters, class List, class... Inputs>
void Describe(abi::ValueType* input_types, abi::ValueType* output_types, Result (*)(Parameters...),
              Varyings<List> result, Inputs... inputs) {
  (ListTypes<Parameters>(inputs, input_types), ...);
  ListTypes<Result>(result, output_types);
}

}  // namespace render
}  // namespace __metal
