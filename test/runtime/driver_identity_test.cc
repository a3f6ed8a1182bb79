#include "runtime/vulkan/driver_identity.h"

#include <gtest/gtest.h>

#include <string_view>

namespace refract::runtime::vulkan {
namespace {

using Kind = TargetDriver::Kind;

TargetDriver Identify(VkDriverId id, uint32_t number, std::string_view text, uint32_t vendor = 0) {
  VkPhysicalDeviceDriverProperties driver = {.driverID = id};
  text.copy(driver.driverInfo, text.size());
  return IdentifyDriver({.driverVersion = number, .vendorID = vendor}, driver);
}

TEST(DriverIdentity, ReadsEachMakersVersion) {
  EXPECT_EQ(Identify(VK_DRIVER_ID_MESA_LLVMPIPE, 1, "Mesa 22.3.6 (LLVM 15.0.6)"),
            (TargetDriver{Kind::kLavapipe, 22, 3}));
  EXPECT_EQ(Identify(VK_DRIVER_ID_MESA_RADV, 0, "Mesa 25.10.0-devel"),
            (TargetDriver{Kind::kAmdMesa, 25, 10}));
  EXPECT_EQ(Identify(VK_DRIVER_ID_NVIDIA_PROPRIETARY, 0x9117C140, "580.95.05"),
            (TargetDriver{Kind::kNvidia, 580, 95}));
  EXPECT_EQ(Identify(VK_DRIVER_ID_INTEL_PROPRIETARY_WINDOWS, 0x194859, ""),
            (TargetDriver{Kind::kIntel, 101, 2137}));
  EXPECT_EQ(Identify(VK_DRIVER_ID_MOLTENVK, 10211, "1.2.11"),
            (TargetDriver{Kind::kMoltenVk, 1, 2}));
  EXPECT_EQ(Identify(VK_DRIVER_ID_QUALCOMM_PROPRIETARY, 0x80267000, ""),
            (TargetDriver{Kind::kQualcomm, 512, 615}));
}

TEST(DriverIdentity, FallsBackOnTheVendor) {
  constexpr auto kUnnamed = static_cast<VkDriverId>(0);
  EXPECT_EQ(Identify(kUnnamed, 0x06800000, "", 0x13B5), (TargetDriver{Kind::kArm, 26, 0}));
  EXPECT_EQ(Identify(kUnnamed, 0x06800000, "", 0x1002), TargetDriver());
}

}  // namespace
}  // namespace refract::runtime::vulkan
