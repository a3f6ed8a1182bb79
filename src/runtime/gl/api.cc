#include "runtime/gl/api.h"

#include "base/concat.h"
#include "platform/dynamic_library.h"
#include "platform/error.h"
#include "runtime/device.h"

namespace refract::runtime::gl {
namespace {

void* Find(const char* name) {
  static const auto get_address = platform::DynamicLibrary(platform::LibraryFileName("EGL", 1))
                                      .Find<decltype(::eglGetProcAddress)>("eglGetProcAddress");
  if (const auto address = get_address(name)) return reinterpret_cast<void*>(address);
  throw DriverError(Concat("EGL has no function ", name));
}

}  // namespace

const Api& LoadApi() {
  try {
    static const Api api = {Find};
    return api;
  } catch (const platform::Error& error) {
    throw DriverError(Concat("EGL is not installed (Debian: libegl1): ", error.what()));
  }
}

}  // namespace refract::runtime::gl
