// Implements clGetKernelSubGroupInfo.

#include <CL/cl_ext.h>

#include <algorithm>
#include <cstring>

#include "icd/device.h"
#include "icd/entry.h"
#include "icd/kernel.h"

namespace refract::icd {
namespace {

// The query's input, which is from one to `most` sizes.
std::vector<size_t> ReadSizes(size_t bytes, const void* input, size_t most) {
  const size_t count = bytes / sizeof(size_t);
  Require(input != nullptr && bytes % sizeof(size_t) == 0 && count >= 1 && count <= most,
          CL_INVALID_VALUE, "the query's input is null, or has the wrong size");
  std::vector<size_t> sizes(count);
  std::memcpy(sizes.data(), input, bytes);
  return sizes;
}

Info Answer(const Kernel& kernel, cl_kernel_sub_group_info name, size_t input_size,
            const void* input, size_t capacity) {
  const size_t required = kernel.entry_point().subgroup_size;
  const size_t lanes = required != 0 ? required : TheDevice()->info().subgroup_size;
  const auto count_for = [&](size_t items) { return items / lanes + (items % lanes != 0 ? 1 : 0); };
  switch (name) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
      ReadSizes(input_size, input, 3);
      return Value<size_t>(lanes);
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: {
      size_t items = 1;
      for (const size_t size : ReadSizes(input_size, input, 3)) {
        items = SaturatingProduct(items, size);
      }
      return Value<size_t>(count_for(items));
    }
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
      // The room for the answer says how many dimensions it has. Zeros mean that no size will do.
      const size_t items = SaturatingProduct(ReadSizes(input_size, input, 1)[0], lanes);
      const bool fits = items != 0 && items <= kernel.LargestGroup() &&
                        items <= TheDevice()->limits().workgroup_size[0];
      std::vector<size_t> sizes(std::clamp<size_t>(capacity / sizeof(size_t), 1, 3), fits ? 1 : 0);
      if (fits) sizes[0] = items;
      return List<size_t>(sizes);
    }
    case CL_KERNEL_MAX_NUM_SUB_GROUPS:
      return Value<size_t>(count_for(kernel.LargestGroup()));
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
      return Value<size_t>(0);  // OpenCL C has no attribute for it.
    case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL:
      return Value<size_t>(required);
    default:
      UnknownQuery(name);
  }
}

void GetKernelSubGroupInfo(const Ref<Kernel>& kernel, cl_device_id handle,
                           cl_kernel_sub_group_info name, size_t input_size, const void* input,
                           size_t capacity, void* value, size_t* size) {
  const Ref<Device> device = handle != nullptr ? Lookup<Device>(handle) : TheDevice();
  Require(device->Has(Feature::kSubgroups), CL_INVALID_OPERATION,
          "the device does not support sub-groups");
  Deliver(Answer(*kernel, name, input_size, input, capacity), capacity, value, size);
}

}  // namespace

void AddSubgroupCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(GetKernelSubGroupInfo);
  REFRACT_ENTRY_AS(GetKernelSubGroupInfoKHR, GetKernelSubGroupInfo);
}

}  // namespace refract::icd
