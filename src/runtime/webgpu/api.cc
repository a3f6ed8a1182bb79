#include "runtime/webgpu/api.h"

#include "base/concat.h"
#include "platform/error.h"
#include "platform/process.h"
#include "runtime/device.h"

namespace refract::runtime::webgpu {
namespace {

Api Load() {
  const auto chosen = platform::GetEnvironmentVariable("REFRACT_WEBGPU_LIBRARY");
  try {
    static const platform::DynamicLibrary library(chosen.value_or(REFRACT_WGPU_FILE));
    const uint32_t major_version = library.Find<uint32_t()>("wgpuGetVersion")() >> 24;
    if (major_version != kWgpuMajorVersion) {
      throw DriverError(Concat("wgpu-native is version ", major_version, ", but the driver needs ",
                               kWgpuMajorVersion));
    }
    return {library};
  } catch (const platform::Error& error) {
    throw DriverError(
        Concat("wgpu-native ", kWgpuMajorVersion, " is not installed (conda-forge: ",
               "wgpu-native; REFRACT_WEBGPU_LIBRARY can give its path): ", error.what()));
  }
}

}  // namespace

const Api& LoadApi() {
  static const Api api = Load();
  return api;
}

}  // namespace refract::runtime::webgpu
