#include "icd/error.h"

#include <cstdio>
#include <new>

#include "platform/process.h"
#include "runtime/device.h"
#include "runtime/opencl/error_names.h"

namespace refract::icd {
namespace {

cl_int CodeOf(const std::exception& exception) {
  if (const auto* error = dynamic_cast<const Error*>(&exception)) return error->code();
  if (dynamic_cast<const std::bad_alloc*>(&exception)) return CL_OUT_OF_HOST_MEMORY;
  if (dynamic_cast<const runtime::OutOfMemory*>(&exception)) {
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  }
  return CL_OUT_OF_RESOURCES;
}

}  // namespace

void Log(std::string_view message) {
  if (!platform::GetEnvironmentVariable("REFRACT_LOG")) return;
  std::fputs(Concat("refract: ", message, message.ends_with('\n') ? "" : "\n").c_str(), stderr);
}

cl_int Report(std::string_view action, const std::exception& exception) noexcept {
  const cl_int code = CodeOf(exception);
  try {
    Log(Concat(action, ": ", runtime::opencl::ErrorName(code), ": ", exception.what()));
  } catch (const std::bad_alloc&) {
    return CL_OUT_OF_HOST_MEMORY;
  }
  return code;
}

}  // namespace refract::icd
