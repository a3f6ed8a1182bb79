#include "runtime/descriptor_limits.h"

#include <gtest/gtest.h>

#include <cstddef>

namespace refract::runtime {
namespace {

DeviceInfo SmallDevice() {
  return {.features = {Feature::kAddresses}, .limits = {.buffer_size = 1024, .buffers = 4}};
}

EntryPoint KernelWith(size_t buffers) {
  EntryPoint kernel;
  kernel.resources.resize(buffers, {.slot = {.kind = Slot::Kind::kDescriptor}});
  return kernel;
}

TEST(DescriptorLimits, TooManyBuffersOrTooLargeARangeOutgrowDescriptors) {
  EXPECT_FALSE(OutgrowsDescriptors(SmallDevice(), {}, KernelWith(3)));
  EXPECT_TRUE(OutgrowsDescriptors(SmallDevice(), {}, KernelWith(4)));
  Launch launch;
  launch.arguments = {BufferRange{.size = 1024}};
  EXPECT_FALSE(OutgrowsDescriptors(SmallDevice(), {}, KernelWith(1), launch));
  launch.arguments = {BufferRange{.size = 1025}};
  EXPECT_TRUE(OutgrowsDescriptors(SmallDevice(), {}, KernelWith(1), launch));
}

TEST(DescriptorLimits, BothTheDeviceAndTheOptionsMustAllowAddresses) {
  const EntryPoint kernel = KernelWith(9);
  EXPECT_FALSE(OutgrowsDescriptors(SmallDevice(), {.pointers = PointerMode::kDescriptors}, kernel));
  EXPECT_FALSE(OutgrowsDescriptors(SmallDevice(), {.features = {}}, kernel));
  DeviceInfo device = SmallDevice();
  device.features = {};
  EXPECT_FALSE(OutgrowsDescriptors(device, {}, kernel));
}

}  // namespace
}  // namespace refract::runtime
