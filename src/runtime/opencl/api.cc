#include "runtime/opencl/api.h"

#include "base/concat.h"
#include "runtime/device.h"
#include "runtime/opencl/error_names.h"

namespace refract::runtime::opencl {

void Check(std::string_view call, cl_int code, std::string_view details) {
  if (code == CL_SUCCESS) return;
  throw DriverError(Concat(call, " gave ", ErrorName(code), details.empty() ? "" : "\n", details));
}

Api LoadApi() {
  try {
    return {platform::DynamicLibrary(platform::LibraryFileName("OpenCL", 1))};
  } catch (const platform::Error& error) {
    throw DriverError(
        Concat("the OpenCL loader is not installed (Debian: ocl-icd-libopencl1): ", error.what()));
  }
}

}  // namespace refract::runtime::opencl
