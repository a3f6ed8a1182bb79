#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "icd/device.h"
#include "icd/info.h"

namespace refract::icd {

class Platform : public Object {
 public:
  using Handle = cl_platform_id;
  static constexpr cl_int kInvalid = CL_INVALID_PLATFORM;
  static constexpr const char* kNoun = "Refract's platform";
};

const Ref<Platform>& ThePlatform();

// Returns the device if it has that type. Otherwise it fails with the code that clGetDeviceIDs must
// return.
const Ref<Device>& FindDevice(cl_device_type type);

// Checks a list of devices, which may be null and empty.
void CheckDevices(cl_uint count, const cl_device_id* devices);

// "OpenCL 3.0 Refract 0.1.0", which both the platform and the device report.
std::string VersionText();

// OpenCL reports a list such as the extensions in two forms: as one string, and as names with
// versions.
Info NamesAsText(const std::vector<std::string_view>& names);
cl_name_version NameWithVersion(std::string_view name, cl_version version);
Info NamesWithVersion(const std::vector<std::string_view>& names, cl_version version);

}  // namespace refract::icd
