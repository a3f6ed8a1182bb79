#include "runtime/metal/objc.h"

#include <string>

#include "base/concat.h"
#include "platform/dynamic_library.h"
#include "platform/process.h"
#include "runtime/device.h"

namespace refract::runtime::objc {
namespace {

// On x86-64 the address of a large result takes the receiver's register, so the runtime has a
// second function for that. On arm64 the address has a register of its own.
#ifdef __x86_64__
constexpr const char* kSendForLargeResult = "objc_msgSend_stret";
#else
constexpr const char* kSendForLargeResult = "objc_msgSend";
#endif

Runtime Load() {
  const std::string root = platform::GetEnvironmentVariable("REFRACT_METAL_ROOT").value_or("");
  const auto framework = [&](std::string_view name) {
    return Concat(root, "/System/Library/Frameworks/", name, ".framework/", name);
  };
  try {
    const platform::DynamicLibrary objc(root + "/usr/lib/libobjc.A.dylib");
    const platform::DynamicLibrary foundation(framework("Foundation"));
    const platform::DynamicLibrary metal(framework("Metal"));
    return {.get_class = objc.Find<Class*(const char*)>("objc_getClass"),
            .register_selector = objc.Find<const Selector*(const char*)>("sel_registerName"),
            .send = objc.Find<void()>("objc_msgSend"),
            .send_for_large_result = objc.Find<void()>(kSendForLargeResult),
            .retain = objc.Find<Object*(Object*)>("objc_retain"),
            .release = objc.Find<void(Object*)>("objc_release"),
            .push_pool = objc.Find<void*()>("objc_autoreleasePoolPush"),
            .pop_pool = objc.Find<void(void*)>("objc_autoreleasePoolPop"),
            .copy_all_devices = metal.Find<Object*()>("MTLCopyAllDevices")};
  } catch (const platform::Error& error) {
    throw DriverError(Concat("Metal needs macOS: ", error.what()));
  }
}

}  // namespace

const Runtime& TheRuntime() {
  static const Runtime runtime = Load();
  return runtime;
}

Class* FindClass(const char* name) {
  if (Class* found = TheRuntime().get_class(name)) return found;
  throw DriverError(Concat("this system has no class ", name));
}

}  // namespace refract::runtime::objc
