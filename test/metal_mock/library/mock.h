// One shared library that stands for libobjc, Foundation and Metal, so that the whole Metal driver
// runs where there is no Mac. metal-cpu runs its shaders.
//
// Like Metal's validation layer, it aborts at the first misuse and says what that was. It runs a
// command buffer as late as Metal may, so a host that forgets to wait reads stale memory.
//
//   mock           objects, ownership and the table of methods. Start here.
//   objc           libobjc's functions, and the check of the driver's declarations
//   foundation     strings, errors and the system's version
//   device         the devices, and what they can do
//   resources      buffers, textures and samplers
//   functions      libraries, and what a function's attributes say of its arguments
//   arguments, argument_buffers     the rules for what a function is given
//   commands       queues, command buffers and encoders
//   blit, compute, render     the three kinds of encoder, and their pipelines
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeindex>

#include "base/concat.h"
#include "runtime/metal/api.h"

namespace metal_mock {

namespace mtl = refract::runtime::mtl;
namespace objc = refract::runtime::objc;
namespace runtime = refract::runtime;
using mtl::UInteger;
using refract::Concat;

// Whether the word is in METAL_MOCK_QUIRKS, which is read afresh each time.
//
//   macos10, macos12, macos14
//                      The system is that old, and not macOS 15.
//   tier1              The device has argument buffers only of tier 1.
//   intel_mac          There are two GPUs, Intel's and AMD's, in place of Apple's.
//   small              The device and its pipelines have low limits.
//   warning            The compiler succeeds with a warning.
//   pipeline_error     No pipeline can be made.
//   timeout            Every command buffer fails.
//   no_buffer, no_texture, no_sampler, no_depth_state, no_queue, no_command_buffer, no_encoder
//                      Metal gives nil for that kind of object.
//   left_open          The host never closes its device, so what it holds at exit is no leak.
bool HasQuirk(std::string_view quirk);

// Names the message that is being handled and its fault, and aborts.
[[noreturn]] void Abort(const std::string& fault);

template <typename... Parts>
void Require(bool condition, const Parts&... fault) {
  if (!condition) Abort(Concat(fault...));
}

// Each class names the driver's type for it as `Api`.
struct Object {
  using Api = mtl::Object;
  virtual ~Object() = default;
};

// The mock's own references are shared_ptrs. We count the host's references separately, so an extra
// release is caught at once, even while a command buffer keeps the object alive.
template <typename T>
using Shared = std::shared_ptr<T>;

// A parameter that may be nil.
template <typename T>
struct Nullable : Shared<T> {};

// These hand the host one reference, which it owns or which its innermost pool owns.
mtl::Object* GiveOwned(const Shared<Object>& object);
mtl::Object* GiveAutoreleased(const Shared<Object>& object);
// Aborts unless the host holds a reference to the object.
Shared<Object> Resolve(const void* object);

struct Class : Object {
  using Api = mtl::Class;
  std::string name;
  std::function<Shared<Object>()> create;  // Empty if `new` does not apply.
};
void DefineClass(const std::string& name, std::function<Shared<Object>()> create = {});

template <typename T>
void DefineClass() {
  DefineClass(T::Api::kClassName, [] { return std::make_shared<T>(); });
}

// A row of the table of methods.
struct Method {
  std::string selector;
  std::type_index receiver;   // As the driver's type.
  std::type_index signature;  // In the driver's types, as they are passed.
  bool (*accepts)(const Object&);
  bool has_large_result;
  void (*code)();
};
void AddMethod(Method method);

// One lock guards the whole mock. This takes it, and notes which message is being handled.
class Handling {
 public:
  explicit Handling(std::string_view what);

 private:
  std::scoped_lock<std::recursive_mutex> lock_;
};

namespace detail {

// Converts a parameter from the host's type to the mock's (In), and a result the other way (Out).
template <typename T>
struct Crossing {
  using Type = objc::AbiType<T>;
  static T In(Type value) {
    if constexpr (std::is_same_v<T, bool>)
      Require(value == 0 || value == 1, "a BOOL is not 0 or 1");
    return static_cast<T>(value);
  }
  static Type Out(T value, const char* /*selector*/) { return value; }
};

template <>
struct Crossing<void> {
  using Type = void;
};

template <typename T>
struct Crossing<Shared<T>> {
  using Type = T::Api*;
  static Shared<T> In(Type value) {
    Shared<T> object = std::dynamic_pointer_cast<T>(Resolve(value));
    Require(object != nullptr, "an argument has the wrong class");
    return object;
  }
  static Type Out(const Shared<T>& object, const char* selector) {
    return static_cast<Type>(objc::GivesOwnership(selector) ? GiveOwned(object)
                                                            : GiveAutoreleased(object));
  }
};

template <typename T>
struct Crossing<Nullable<T>> {
  using Type = T::Api*;
  static Nullable<T> In(Type value) {
    return {value == nullptr ? nullptr : Crossing<Shared<T>>::In(value)};
  }
};

template <typename T>
using Crossed = Crossing<std::remove_cvref_t<T>>::Type;

// A selector is the address of its name.
template <typename Body, typename Result, typename Self, typename... Parameters>
Crossed<Result> Call(typename Self::Api* receiver, const char* selector,
                     Crossed<Parameters>... arguments) {
  const Handling handling(selector);
  const Shared<Self> self = Crossing<Shared<Self>>::In(receiver);
  if constexpr (std::is_void_v<Result>) {
    Body{}(*self, Crossing<std::remove_cvref_t<Parameters>>::In(arguments)...);
  } else {
    return Crossing<Result>::Out(
        Body{}(*self, Crossing<std::remove_cvref_t<Parameters>>::In(arguments)...), selector);
  }
}

template <typename Body, typename Result, typename Self, typename... Parameters>
void Define(const char* selector, Result (Body::* /*body*/)(Self&, Parameters...) const) {
  AddMethod({.selector = selector,
             .receiver = typeid(typename Self::Api),
             .signature = typeid(Crossed<Result>(Crossed<Parameters>...)),
             .accepts =
                 [](const Object& object) { return dynamic_cast<const Self*>(&object) != nullptr; },
             .has_large_result = objc::kIsLargeResult<Crossed<Result>>,
             .code = reinterpret_cast<void (*)()>(&Call<Body, Result, Self, Parameters...>)});
}

template <typename Pointer>
struct Member;
template <typename Holder, typename Value>
struct Member<Value Holder::*> {
  using Self = Holder;
  using Type = Value;
};

}  // namespace detail

// Adds a method. The lambda takes the receiver and then the arguments, and captures nothing.
template <typename Body>
void Define(const char* selector, Body /*body*/) {
  detail::Define(selector, &Body::operator());
}

template <auto Field>
void DefineGetter(const char* selector) {
  using Member = detail::Member<decltype(Field)>;
  Define(selector, [](Member::Self& self) { return self.*Field; });
}

template <auto Field>
void DefineSetter(const char* selector) {
  using Member = detail::Member<decltype(Field)>;
  Define(selector, [](Member::Self& self, const Member::Type& value) { self.*Field = value; });
}

// Each adds the classes and methods of the file that it is named after.
void DefineFoundation();
void DefineDevice();
void DefineResources();
void DefineFunctions();
void DefineCommands();
void DefineBlit();
void DefineCompute();
void DefineRender();

}  // namespace metal_mock

// Each such function has exactly the type that objc::Runtime gives it, which UBSan checks.
#define MOCK_EXPORT extern "C" [[gnu::visibility("default")]]
