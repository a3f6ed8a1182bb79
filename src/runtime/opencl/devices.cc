#include "runtime/opencl/devices.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <tuple>

#include "base/concat.h"
#include "runtime/opencl/driver_identity.h"

namespace refract::runtime::opencl {
namespace {

// The OpenCL C writer uses these extensions for WGSL's subgroup and quad operations.
constexpr auto kSubgroupExtensions = std::to_array<std::string_view>(
    {"cl_khr_subgroup_ballot", "cl_khr_subgroup_non_uniform_arithmetic",
     "cl_khr_subgroup_non_uniform_vote", "cl_khr_subgroup_shuffle",
     "cl_khr_subgroup_shuffle_relative"});

std::vector<cl_platform_id> FindPlatforms(const Api& api) {
  cl_uint count = 0;
  const cl_int code = api.clGetPlatformIDs.unchecked(0, nullptr, &count);
  Check(api.clGetPlatformIDs.name, code,
        code == CL_PLATFORM_NOT_FOUND_KHR
            ? "no OpenCL driver is installed (Debian: pocl-opencl-icd)"
            : "");
  std::vector<cl_platform_id> platforms(count);
  if (count != 0) api.clGetPlatformIDs(count, platforms.data(), nullptr);
  return platforms;
}

FeatureSet ListFeatures(const Api& api, cl_device_id device) {
  const std::string extensions =
      Concat(' ', api.clGetDeviceInfo.Text(device, CL_DEVICE_EXTENSIONS), ' ');
  const auto has = [&](std::string_view extension) {
    return extensions.find(Concat(' ', extension, ' ')) != std::string::npos;
  };

  FeatureSet features = {Feature::kInt8,      Feature::kInt16,         Feature::kStorage8,
                         Feature::kStorage16, Feature::kFloatControls, Feature::kRoundToNearest,
                         Feature::kAddresses};
  const auto add_if = [&](bool present, Feature feature) {
    if (present) features.Add(feature);
  };
  add_if(has("cl_khr_fp16"), Feature::kFp16);
  add_if(has("cl_khr_fp64"), Feature::kFp64);
  add_if(has("cl_khr_fp64"), Feature::kSubnormals);
  add_if(api.clGetDeviceInfo.Text(device, CL_DEVICE_PROFILE) == "FULL_PROFILE" ||
             has("cles_khr_int64"),
         Feature::kInt64);
  add_if(has("cl_khr_int64_base_atomics") && has("cl_khr_int64_extended_atomics"),
         Feature::kInt64Atomics);
  add_if(has("cl_khr_subgroups"), Feature::kSubgroups);
  add_if(std::ranges::all_of(kSubgroupExtensions, has), Feature::kSubgroupExtensions);
  add_if(api.clGetDeviceInfo.Value<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT), Feature::kImages);
  return features;
}

Limits ListLimits(const Api& api, cl_device_id device) {
  const auto& query = api.clGetDeviceInfo;
  const auto size = [&](cl_device_info name) {
    return static_cast<uint32_t>(std::min<size_t>(query.Value<size_t>(device, name), UINT32_MAX));
  };
  Limits limits = {
      .workgroup_invocations = size(CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .workgroup_memory = query.Value<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE),
      .buffer_size = query.Value<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .buffer_offset_alignment = query.Value<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8,
      .allocation_size = query.Value<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .texture_size_2d = size(CL_DEVICE_IMAGE2D_MAX_HEIGHT),
      .texture_size_3d = size(CL_DEVICE_IMAGE3D_MAX_DEPTH),
      .texture_size_buffer = size(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE),
      .texture_layers = size(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE),
      .buffers = size(CL_DEVICE_MAX_PARAMETER_SIZE) / uint32_t{sizeof(cl_ulong)},
      .sampled_textures = query.Value<cl_uint>(device, CL_DEVICE_MAX_READ_IMAGE_ARGS),
      .storage_textures = query.Value<cl_uint>(device, CL_DEVICE_MAX_WRITE_IMAGE_ARGS),
      .samplers = query.Value<cl_uint>(device, CL_DEVICE_MAX_SAMPLERS)};
  std::vector<size_t> sizes = query.List<size_t>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  sizes.resize(limits.workgroup_size.size(), 1);
  std::ranges::copy(sizes, limits.workgroup_size.begin());
  return limits;
}

}  // namespace

std::vector<cl_device_id> FindDevices(const Api& api) {
  std::vector<cl_device_id> devices;
  for (cl_platform_id platform : FindPlatforms(api)) {
    cl_uint count = 0;
    const cl_int code =
        api.clGetDeviceIDs.unchecked(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (code == CL_DEVICE_NOT_FOUND) continue;
    Check(api.clGetDeviceIDs.name, code);
    devices.resize(devices.size() + count);
    api.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, &devices[devices.size() - count],
                       nullptr);
  }
  // GPUs come first. Our own driver comes last, because it cannot give an independent check of our
  // output.
  std::ranges::sort(devices, {}, [&, listed = devices](cl_device_id device) {
    const auto type = api.clGetDeviceInfo.Value<cl_device_type>(device, CL_DEVICE_TYPE);
    return std::tuple(api.clGetDeviceInfo.Text(device, CL_DEVICE_VENDOR) == "Refract",
                      (type & CL_DEVICE_TYPE_GPU) == 0,
                      std::ranges::find(listed, device) - listed.begin());
  });
  return devices;
}

std::vector<std::string> DeviceNames(const Api& api, const std::vector<cl_device_id>& devices) {
  std::vector<std::string> names;
  names.reserve(devices.size());
  for (cl_device_id device : devices) {
    names.push_back(api.clGetDeviceInfo.Text(device, CL_DEVICE_NAME));
  }
  return names;
}

DeviceInfo Describe(const Api& api, cl_device_id device) {
  const auto& query = api.clGetDeviceInfo;
  auto* const platform = query.Value<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  return {.name = query.Text(device, CL_DEVICE_NAME),
          .target = Target::kOpenCl,
          .features = ListFeatures(api, device),
          .driver = IdentifyDriver(api.clGetPlatformInfo.Text(platform, CL_PLATFORM_NAME),
                                   query.Text(device, CL_DRIVER_VERSION)),
          .limits = ListLimits(api, device),
          .is_cpu = (query.Value<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0,
          .vendor_id = query.Value<cl_uint>(device, CL_DEVICE_VENDOR_ID),
          .compute_units = query.Value<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
          .memory_size = query.Value<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE)};
}

}  // namespace refract::runtime::opencl
