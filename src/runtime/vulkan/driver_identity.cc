#include "runtime/vulkan/driver_identity.h"

#include <charconv>
#include <string_view>

namespace refract::runtime::vulkan {
namespace {

using Kind = TargetDriver::Kind;

Kind KindOfDriver(VkDriverId driver) {
  switch (driver) {
    case VK_DRIVER_ID_AMD_PROPRIETARY:
    case VK_DRIVER_ID_AMD_OPEN_SOURCE:
      return Kind::kAmd;
    case VK_DRIVER_ID_MESA_RADV:
      return Kind::kAmdMesa;
    case VK_DRIVER_ID_ARM_PROPRIETARY:
      return Kind::kArm;
    case VK_DRIVER_ID_IMAGINATION_PROPRIETARY:
      return Kind::kImagination;
    case VK_DRIVER_ID_INTEL_PROPRIETARY_WINDOWS:
      return Kind::kIntel;
    case VK_DRIVER_ID_INTEL_OPEN_SOURCE_MESA:
      return Kind::kIntelMesa;
    case VK_DRIVER_ID_MESA_LLVMPIPE:
      return Kind::kLavapipe;
    case VK_DRIVER_ID_MOLTENVK:
      return Kind::kMoltenVk;
    case VK_DRIVER_ID_NVIDIA_PROPRIETARY:
      return Kind::kNvidia;
    case VK_DRIVER_ID_QUALCOMM_PROPRIETARY:
      return Kind::kQualcomm;
    case VK_DRIVER_ID_SAMSUNG_PROPRIETARY:
      return Kind::kSamsung;
    case VK_DRIVER_ID_GOOGLE_SWIFTSHADER:
      return Kind::kSwiftShader;
    default:
      return Kind::kOther;
  }
}

// For a device that does not name its driver. AMD's and Intel's GPUs have several drivers each, so
// they get the workarounds for any driver.
Kind KindOfVendor(uint32_t vendor_id) {
  switch (vendor_id) {
    case 0x1010:
      return Kind::kImagination;
    case 0x10DE:
      return Kind::kNvidia;
    case 0x13B5:
      return Kind::kArm;
    case 0x144D:
      return Kind::kSamsung;
    case 0x5143:
      return Kind::kQualcomm;
    default:
      return Kind::kAny;
  }
}

// Reads the start of a version such as "22.3.6". Parts that are missing stay 0.
TargetDriver WithVersionText(Kind kind, std::string_view text) {
  TargetDriver driver = {.kind = kind};
  const char* const end = text.data() + text.size();
  const char* const dot =
      std::from_chars(text.data(), text.data() + text.size(), driver.major_version).ptr;
  if (dot != end && *dot == '.') std::from_chars(dot + 1, end, driver.minor_version);
  return driver;
}

}  // namespace

TargetDriver IdentifyDriver(const VkPhysicalDeviceProperties& device,
                            const VkPhysicalDeviceDriverProperties& driver) {
  const bool is_named = driver.driverID != 0;
  const Kind kind = is_named ? KindOfDriver(driver.driverID) : KindOfVendor(device.vendorID);
  // Older lavapipes give 0.0.1 as their number, so the text is the better source for Mesa.
  constexpr std::string_view kMesa = "Mesa ";
  const std::string_view text = driver.driverInfo;
  if (text.starts_with(kMesa)) return WithVersionText(kind, text.substr(kMesa.size()));

  // Each maker packs the number in its own way.
  const uint32_t number = device.driverVersion;
  switch (kind) {
    case Kind::kAny:
      return {};
    case Kind::kMoltenVk:
      return WithVersionText(kind, text);
    case Kind::kNvidia:
      return {kind, number >> 22, number >> 14 & 0xFF};
    case Kind::kIntel:
      return {kind, number >> 14, number & 0x3FFF};
    default:
      return {kind, number >> 22, number >> 12 & 0x3FF};
  }
}

}  // namespace refract::runtime::vulkan
