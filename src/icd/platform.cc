#include "icd/platform.h"

#include "icd/entry.h"
#include "refract/compiler.h"

namespace refract::icd {
namespace {

// OpenCL lets a null platform mean the only one.
void CheckPlatform(cl_platform_id platform) {
  if (platform != nullptr) Lookup<Platform>(platform);
}

void GetPlatformIDs(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  Require(platforms != nullptr || count != nullptr, CL_INVALID_VALUE, "both outputs are null");
  DeliverList({HandleOf(ThePlatform())}, capacity, platforms, count);
}

Info GetPlatformInfo(cl_platform_id platform, cl_platform_info name) {
  CheckPlatform(platform);
  const std::vector<std::string_view> extensions = {"cl_khr_icd"};
  switch (name) {
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
    case CL_PLATFORM_ICD_SUFFIX_KHR:
      return Text("Refract");
    case CL_PLATFORM_PROFILE:
      return Text("FULL_PROFILE");
    case CL_PLATFORM_VERSION:
      return Text(VersionText());
    case CL_PLATFORM_NUMERIC_VERSION:
      return Value<cl_version>(CL_MAKE_VERSION(3, 0, 0));
    case CL_PLATFORM_EXTENSIONS:
      return NamesAsText(extensions);
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
      return NamesWithVersion(extensions, CL_MAKE_VERSION(1, 0, 0));
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
      return Value<cl_ulong>(1);
    default:
      UnknownQuery(name);
  }
}

void GetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                  cl_device_id* devices, cl_uint* count) {
  CheckPlatform(platform);
  Require(devices != nullptr || count != nullptr, CL_INVALID_VALUE, "both outputs are null");
  // Report an empty list first, in case the lookup below fails.
  DeliverList({}, capacity, devices, count);
  DeliverList({HandleOf(FindDevice(type))}, capacity, devices, count);
}

// The runtime gives the device's times on the host's clock, so there is only one.
void GetDeviceAndHostTimer(const Ref<Device>&, cl_ulong* device_time, cl_ulong* host_time) {
  Require(device_time != nullptr && host_time != nullptr, CL_INVALID_VALUE, "an output is null");
  *device_time = *host_time = runtime::HostTime();
}

void GetHostTimer(const Ref<Device>& device, cl_ulong* host_time) {
  cl_ulong device_time = 0;
  GetDeviceAndHostTimer(device, &device_time, host_time);
}

void* GetExtensionFunctionAddress(const char* name) {
  const bool found = name != nullptr && std::string_view(name) == "clIcdGetPlatformIDsKHR";
  return found ? reinterpret_cast<void*>(DispatchTable().clGetPlatformIDs) : nullptr;
}

void* GetExtensionFunctionAddressForPlatform(const Ref<Platform>&, const char* name) {
  return GetExtensionFunctionAddress(name);
}

// The device has no reference count, and unloading the compiler is only a hint.
template <typename... Objects>
void OnlyCheck(const Ref<Objects>&...) {}

}  // namespace

const Ref<Platform>& ThePlatform() {
  static const auto* const platform = new Ref<Platform>(std::make_shared<Platform>());
  return *platform;
}

const Ref<Device>& FindDevice(cl_device_type type) {
  constexpr cl_device_type kKnown = (CL_DEVICE_TYPE_CUSTOM << 1) - 1;
  Require(type == CL_DEVICE_TYPE_ALL || (type != 0 && (type & ~kKnown) == 0),
          CL_INVALID_DEVICE_TYPE, "there is no device type ", type);
  const Ref<Device>& device = TheDevice();
  Require((type & (device->type() | CL_DEVICE_TYPE_DEFAULT)) != 0, CL_DEVICE_NOT_FOUND, "'",
          device->info().name, "' is of another type");
  return device;
}

void CheckDevices(cl_uint count, const cl_device_id* devices) {
  Require((count == 0) == (devices == nullptr), CL_INVALID_VALUE,
          "the list of devices and its length disagree");
  for (cl_device_id device : std::span(devices, count)) Lookup<Device>(device);
}

std::string VersionText() { return Concat("OpenCL 3.0 Refract ", Version()); }

Info NamesAsText(const std::vector<std::string_view>& names) {
  std::string text;
  for (const std::string_view name : names) Append(text, text.empty() ? "" : " ", name);
  return Text(text);
}

cl_name_version NameWithVersion(std::string_view name, cl_version version) {
  cl_name_version entry = {.version = version};
  name.copy(entry.name, sizeof entry.name - 1);
  return entry;
}

Info NamesWithVersion(const std::vector<std::string_view>& names, cl_version version) {
  std::vector<cl_name_version> entries;
  entries.reserve(names.size());
  for (const std::string_view name : names) entries.push_back(NameWithVersion(name, version));
  return List<cl_name_version>(entries);
}

void AddPlatformCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(GetPlatformIDs);
  REFRACT_ENTRY(GetPlatformInfo);
  REFRACT_ENTRY(GetDeviceIDs);
  REFRACT_ENTRY(GetDeviceAndHostTimer);
  REFRACT_ENTRY(GetHostTimer);
  REFRACT_ENTRY(GetExtensionFunctionAddress);
  REFRACT_ENTRY(GetExtensionFunctionAddressForPlatform);
  REFRACT_ENTRY_AS(RetainDevice, OnlyCheck<Device>);
  REFRACT_ENTRY_AS(RetainDeviceEXT, OnlyCheck<Device>);
  REFRACT_ENTRY_AS(ReleaseDevice, OnlyCheck<Device>);
  REFRACT_ENTRY_AS(ReleaseDeviceEXT, OnlyCheck<Device>);
  REFRACT_ENTRY_AS(UnloadCompiler, OnlyCheck<>);
  REFRACT_ENTRY_AS(UnloadPlatformCompiler, OnlyCheck<Platform>);
}

}  // namespace refract::icd
