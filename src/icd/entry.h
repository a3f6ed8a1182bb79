// This folder is an OpenCL driver that runs on Vulkan, and docs/architecture.md lists its files.
// Start with this header, which turns a plain C++ function into an entry of the dispatch table.
//
// The function takes the call's leading parameters. Where it asks for a `const Ref<T>&`, the handle
// is looked up and checked, and all such objects must be of one context. Its result says what
// becomes of the remaining parameters:
//
//   void      nothing
//   Ref<T>    the call returns a new handle, and writes errcode_ret
//   void*     the call returns that, and writes errcode_ret
//   Info      param_value_size, param_value and param_value_size_ret receive it
//   Command   it is enqueued, with the wait list and the event
//
// Whatever it throws becomes the call's error code.
#pragma once

#include <algorithm>
#include <tuple>
#include <type_traits>
#include <utility>

#include "icd/dispatch.h"
#include "icd/exit.h"
#include "icd/fork.h"
#include "icd/info.h"

// Both macros fill an entry of the variable `table`. For example, REFRACT_ENTRY(Flush) makes the
// function Flush implement clFlush.
#define REFRACT_ENTRY_AS(name, function) entry::Install<"cl" #name, function>(table.cl##name)
#define REFRACT_ENTRY(name) REFRACT_ENTRY_AS(name, name)

namespace refract::icd::entry {

template <size_t N>
struct Name {
  // NOLINTNEXTLINE(google-explicit-constructor): a template argument is made from a literal.
  constexpr Name(const char (&literal)[N]) { std::copy_n(literal, N, text); }
  char text[N];
};

// Converts one argument of the call to the type that the function takes.
template <typename T>
struct Checked {
  void RequireContext(const Context*&) const {}
  T value;
};

template <typename T>
struct Checked<const Ref<T>&> {
  explicit Checked(T::Handle handle) : value(Lookup<T>(handle)) {}

  void RequireContext(const Context*& first) const {
    if constexpr (std::is_base_of_v<ContextObject, T>) {
      if (first == nullptr) first = value->context().get();
      Require(first == value->context().get(), CL_INVALID_CONTEXT, T::kNoun,
              " is of another context");
    }
  }
  Ref<T> value;
};

// Hands the function's result to the application. If the call returns a pointer, so does this.
template <typename Result, typename... Parameters, typename... Rest>
void* Run(Result (*function)(Parameters...), std::tuple<Checked<Parameters>...> leading,
          Rest... rest) {
  const auto call = [&](const auto&... arguments) {
    [[maybe_unused]] const Context* context = nullptr;
    (arguments.RequireContext(context), ...);
    return function(arguments.value...);
  };
  if constexpr (std::is_void_v<Result>) {
    std::apply(call, leading);
  } else if constexpr (std::is_pointer_v<Result>) {
    return std::apply(call, leading);
  } else if constexpr (std::is_convertible_v<Result, Ref<Object>>) {
    return Publish(std::apply(call, leading));
  } else {
    Deliver(std::apply(call, leading), rest...);
  }
  return nullptr;
}

template <typename Result, typename... Parameters, typename... Arguments>
void* Split(Result (*function)(Parameters...), const std::tuple<Arguments...>& arguments) {
  constexpr size_t kLeading = sizeof...(Parameters);
  return [&]<size_t... I, size_t... J>(std::index_sequence<I...>, std::index_sequence<J...>) {
    // A braced list is evaluated in order, so the handles are checked from left to right.
    return Run(function, {Checked<Parameters>{std::get<I>(arguments)}...},
               std::get<kLeading + J>(arguments)...);
  }(std::make_index_sequence<kLeading>(),
         std::make_index_sequence<sizeof...(Arguments) - kLeading>());
}

template <Name kName, auto kFunction, typename Result, typename... Arguments>
Result CL_API_CALL Guard(Arguments... arguments) noexcept {
  const std::tuple<Arguments...> all(arguments...);
  void* result = nullptr;
  [[maybe_unused]] cl_int code = CL_SUCCESS;
  const Activity activity;
  try {
    if (!IsForkedChild() || RunsInForkedChild(kName.text)) result = Split(kFunction, all);
  } catch (const std::exception& exception) {
    code = Report(kName.text, exception);
    if (const auto* error = dynamic_cast<const Error*>(&exception)) result = error->handle();
  }
  if constexpr (std::is_pointer_v<Result>) {
    const auto last = std::get<sizeof...(Arguments) - 1>(all);
    if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
      if (last != nullptr) *last = code;
    }
    return static_cast<Result>(result);
  } else {
    return static_cast<Result>(code);
  }
}

template <Name kName, auto kFunction, typename Result, typename... Arguments>
void Install(Result(CL_API_CALL*& entry)(Arguments...)) {
  entry = Guard<kName, kFunction, Result, Arguments...>;
}

}  // namespace refract::icd::entry
