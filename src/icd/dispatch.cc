#include "icd/dispatch.h"

#include <initializer_list>

namespace refract::icd {

const cl_icd_dispatch& DispatchTable() {
  static const cl_icd_dispatch table = [] {
    cl_icd_dispatch filled = {};
    for (const auto add :
         {AddBufferCalls,         AddBufferCommands, AddContextCalls,      AddDeviceInfoCalls,
          AddEventCalls,          AddImageCalls,     AddImageCommands,     AddImageFormatCalls,
          AddKernelArgumentCalls, AddKernelCalls,    AddLaunchCommands,    AddMapCommands,
          AddMemoryCalls,         AddPlatformCalls,  AddProgramBuildCalls, AddProgramCalls,
          AddQueueCalls,          AddSamplerCalls,   AddSharedMemoryCalls, AddSubgroupCalls,
          AddUnsupportedCalls}) {
      add(filled);
    }
    return filled;
  }();
  return table;
}

}  // namespace refract::icd

// A loader looks these functions up by name. It reaches all the others through the dispatch table.
// Khronos's headers declare them first, so on Windows only the linker's list can export them.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
extern "C" {

cl_int CL_API_CALL clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id* platforms,
                                          cl_uint* num_platforms) {
  return refract::icd::DispatchTable().clGetPlatformIDs(num_entries, platforms, num_platforms);
}

cl_int CL_API_CALL clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name,
                                     size_t param_value_size, void* param_value,
                                     size_t* param_value_size_ret) {
  return refract::icd::DispatchTable().clGetPlatformInfo(platform, param_name, param_value_size,
                                                         param_value, param_value_size_ret);
}

void* CL_API_CALL clGetExtensionFunctionAddress(const char* func_name) {
  return refract::icd::DispatchTable().clGetExtensionFunctionAddress(func_name);
}
}
#ifdef __GNUC__
#pragma GCC visibility pop
#endif
