// Objective-C from C++. A Message states a method's receiver, selector and type once, and the
// compiler then checks every Send against it:
//
//   constexpr Message<Device, Ref<Buffer>(UInteger, ResourceOptions)> kNewBuffer{
//       "newBufferWithLength:options:"};
//   Ref<Buffer> buffer = Send(device, kNewBuffer, size, options);
//
// A Ref owns its object. A plain pointer that a message returns is only borrowed, and is good until
// the innermost AutoreleasePool ends.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

namespace refract::runtime::objc {

// Classes are empty structs that derive from this one. Only pointers to them exist.
struct Object {};
struct Class : Object {};
struct Selector;

// The functions that we need of libobjc and of Metal.
struct Runtime {
  Class* (*get_class)(const char* name);
  const Selector* (*register_selector)(const char* name);
  // These two take the arguments of whichever method they call, so each use casts them.
  void (*send)();
  void (*send_for_large_result)();
  Object* (*retain)(Object*);
  void (*release)(Object*);
  void* (*push_pool)();
  void (*pop_pool)(void* pool);
  Object* (*copy_all_devices)();
};

// The first call loads the libraries. It throws DriverError if this system lacks them.
const Runtime& TheRuntime();

// Throws DriverError if there is no class of that name.
Class* FindClass(const char* name);

// Most of Metal's methods put objects in the thread's innermost pool, so each function of the
// driver that sends messages starts with one of these.
class AutoreleasePool {
 public:
  AutoreleasePool() : pool_(TheRuntime().push_pool()) {}
  AutoreleasePool(const AutoreleasePool&) = delete;
  AutoreleasePool& operator=(const AutoreleasePool&) = delete;
  ~AutoreleasePool() { TheRuntime().pop_pool(pool_); }

 private:
  void* pool_;
};

// Owns one reference to an object, or is null.
template <typename T>
class Ref {
 public:
  Ref() = default;
  // Takes over a reference that the caller owns.
  static Ref Adopt(T* object) { return Ref(object); }
  // Adds a reference to an object that the caller has borrowed.
  static Ref Retain(T* object) {
    if (object != nullptr) TheRuntime().retain(object);
    return Ref(object);
  }

  Ref(const Ref& other) : Ref(Retain(other.object_)) {}
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_ != nullptr) TheRuntime().release(object_);
  }

  operator T*() const { return object_; }  // NOLINT(google-explicit-constructor)
  [[nodiscard]] T* Disown() { return std::exchange(object_, nullptr); }

 private:
  explicit Ref(T* object) : object_(object) {}

  T* object_ = nullptr;
};

// How a value of type T is passed to a method, or returned by one.
template <typename T>
struct Abi {
  using Type = T;
};
// BOOL is a signed char on x86-64 and a bool on arm64. A byte that holds 0 or 1 suits both.
template <>
struct Abi<bool> {
  using Type = int8_t;
};
template <typename T>
struct Abi<Ref<T>> {
  using Type = T*;
};
template <typename T>
using AbiType = Abi<T>::Type;

template <typename T>
inline constexpr bool kIsRef = false;
template <typename T>
inline constexpr bool kIsRef<Ref<T>> = true;

// By Cocoa's naming rule, the caller owns the object that such a method returns.
constexpr bool GivesOwnership(std::string_view selector) {
  return selector.starts_with("new") || selector.starts_with("alloc") ||
         selector.starts_with("copy") || selector.starts_with("mutableCopy");
}

template <typename Receiver, typename Signature>
class Message;

template <typename Receiver, typename Result, typename... Parameters>
class Message<Receiver, Result(Parameters...)> {
 public:
  // A declaration that would leak its result, or release it twice, does not compile.
  consteval explicit Message(const char* selector) : selector_(selector) {
    const bool returns_object = std::is_convertible_v<AbiType<Result>, Object*>;
    if (returns_object && kIsRef<Result> != GivesOwnership(selector)) {
      throw "the result must be a Ref exactly if the selector gives ownership";
    }
  }

  const char* selector() const { return selector_; }

 private:
  const char* selector_;
};

// Whether the result comes back in memory that the caller provides.
template <typename Result>
inline constexpr bool kIsLargeResult = sizeof(Result) > 2 * sizeof(void*);
template <>
inline constexpr bool kIsLargeResult<void> = false;

// The runtime jumps to the method with the registers and the stack as it found them. We call it
// through the method's exact type, so the compiler applies the right calling convention.
template <typename Receiver, typename Result, typename... Parameters>
Result Send(std::type_identity_t<Receiver>* receiver,
            Message<Receiver, Result(Parameters...)> message,
            std::type_identity_t<Parameters>... arguments) {
  using Method = AbiType<Result>(Receiver*, const Selector*, AbiType<Parameters>...);
  const Runtime& runtime = TheRuntime();
  const auto method = reinterpret_cast<Method*>(
      kIsLargeResult<AbiType<Result>> ? runtime.send_for_large_result : runtime.send);
  const Selector* selector = runtime.register_selector(message.selector());
  if constexpr (kIsRef<Result>) {
    return Result::Adopt(method(receiver, selector, arguments...));
  } else {
    return static_cast<Result>(method(receiver, selector, arguments...));
  }
}

}  // namespace refract::runtime::objc
