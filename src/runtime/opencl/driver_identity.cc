#include "runtime/opencl/driver_identity.h"

#include <array>
#include <charconv>
#include <memory>
#include <utility>

namespace refract::runtime::opencl {

TargetDriver IdentifyDriver(std::string_view platform, std::string_view version) {
  using Kind = TargetDriver::Kind;
  constexpr auto kPrefixes = std::to_array<std::pair<std::string_view, Kind>>(
      {{"AMD", Kind::kAmd},
       {"Apple", Kind::kApple},
       {"ARM", Kind::kArm},
       {"Intel", Kind::kIntel},
       {"NVIDIA", Kind::kNvidia},
       {"Portable Computing Language", Kind::kPocl},
       {"PowerVR", Kind::kImagination},
       {"QUALCOMM", Kind::kQualcomm}});
  TargetDriver driver = {.kind = Kind::kOther};
  for (const auto& [prefix, kind] : kPrefixes) {
    if (platform.starts_with(prefix)) driver.kind = kind;
  }
  // A version in any form but "MAJOR.MINOR..." stays unknown.
  const char* const start = std::to_address(version.begin());
  const char* const end = start + version.size();
  const char* const point = std::from_chars(start, end, driver.major_version).ptr;
  if (point != end && *point == '.') std::from_chars(point + 1, end, driver.minor_version);
  return driver;
}

}  // namespace refract::runtime::opencl
