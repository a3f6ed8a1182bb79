#include "metal_mock/library/device.h"

#include "metal_mock/library/foundation.h"
#include "runtime/metal_cpu/metal_cpu.h"

namespace metal_mock {
namespace {

Shared<Device> MakeDevice(const std::string& maker) {
  auto device = std::make_shared<Device>();
  device->name = Concat("Mock of an ", maker, " GPU");
  device->is_apple = maker == "Apple";
  device->is_low_power = maker == "Intel";
  return device;
}

}  // namespace

UInteger MaxBufferLength() { return HasQuirk("small") ? 1 << 20 : 1 << 30; }

mtl::ReadWriteTextureTier ReadWriteTier() {
  return HasQuirk("small") ? mtl::ReadWriteTextureTier::k1 : mtl::ReadWriteTextureTier::k2;
}

bool SupportsSampleCount(UInteger count) { return count == 1 || count == 2 || count == 4; }

runtime::Device& Gpu() {
  static runtime::Device* const gpu = runtime::OpenMetalCpu().release();
  return *gpu;
}

MOCK_EXPORT objc::Object* MTLCopyAllDevices() {
  const Handling handling("MTLCopyAllDevices");
  const auto all = std::make_shared<Array>();
  if (HasQuirk("intel_mac")) {
    all->elements = {MakeDevice("Intel"), MakeDevice("AMD")};
  } else {
    all->elements = {MakeDevice("Apple")};
  }
  return GiveOwned(all);
}

void DefineDevice() {
  Define("name", [](Device& self) { return MakeString(self.name); });
  DefineGetter<&Device::is_low_power>("isLowPower");
  Define("supportsFamily:", [](Device& self, mtl::GPUFamily family) {
    return family == mtl::GPUFamily::kMac2 || (family == mtl::GPUFamily::kApple7 && self.is_apple);
  });
  Define("supportsTextureSampleCount:",
         [](Device&, UInteger count) { return SupportsSampleCount(count); });
  Define("readWriteTextureSupport", [](Device&) { return ReadWriteTier(); });
  Define("maxBufferLength", [](Device&) { return MaxBufferLength(); });
  Define("maxThreadgroupMemoryLength", [](Device&) { return kMaxThreadgroupMemory; });
  Define("maxThreadsPerThreadgroup", [](Device&) { return kMaxThreadgroup; });
  Define("recommendedMaxWorkingSetSize", [](Device&) { return 4 * MaxBufferLength(); });
  Define("minimumTextureBufferAlignmentForPixelFormat:",
         [](Device&, mtl::PixelFormat) { return kTextureBufferAlignment; });
}

}  // namespace metal_mock
