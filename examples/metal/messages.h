// Just enough to call Objective-C from C++, so that the example needs none of Apple's headers. In
// your engine, Objective-C++ or metal-cpp takes the place of this file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

struct Object;
using Id = Object*;

// NOLINTBEGIN(readability-identifier-naming): Apple names these.
extern "C" {
Id objc_getClass(const char* name);
const void* sel_registerName(const char* name);
void objc_msgSend();
void objc_release(Id object);
void* objc_autoreleasePoolPush();
void objc_autoreleasePoolPop(void* pool);
Id MTLCopyAllDevices();
}
// NOLINTEND(readability-identifier-naming)

// Metal takes every count, index and enumerator as an NSUInteger, which has 64 bits.
template <typename T>
using Passed = std::conditional_t<std::is_integral_v<T> && !std::is_same_v<T, bool>, uint64_t, T>;

// Sends a message. The result must fit in a register.
template <typename Result = void, typename... Arguments>
Result Send(Id receiver, const std::string& selector, Arguments... arguments) {
  using Method = Result(Id, const void*, Passed<Arguments>...);
  // The compiler must call through the method's type, and not through the declared one.
  void (*volatile send)() = objc_msgSend;
  return reinterpret_cast<Method*>(send)(receiver, sel_registerName(selector.c_str()),
                                         arguments...);
}

struct Release {
  void operator()(Id object) const { objc_release(object); }
};

// Holds the result of a method whose name starts with "new". Other results last until the
// AutoreleasePool ends.
using Owned = std::unique_ptr<Object, Release>;

class AutoreleasePool {
 public:
  AutoreleasePool() = default;
  AutoreleasePool(const AutoreleasePool&) = delete;
  AutoreleasePool& operator=(const AutoreleasePool&) = delete;
  ~AutoreleasePool() { objc_autoreleasePoolPop(pool_); }

 private:
  void* pool_ = objc_autoreleasePoolPush();
};

inline Owned New(const char* class_name) {
  return Owned(Send<Id>(objc_getClass(class_name), "new"));
}

inline Id ToString(const std::string& text) {
  constexpr int kUtf8 = 4;
  return Send<Id>(objc_getClass("NSString"), "stringWithCString:encoding:", text.c_str(), kUtf8);
}

// Returns `owner.list[index]`.
inline Id ElementOf(Id owner, const char* list, uint64_t index) {
  return Send<Id>(Send<Id>(owner, list), "objectAtIndexedSubscript:", index);
}

// MTLSize and MTLOrigin.
struct Triple {
  uint64_t x, y, z;
};
