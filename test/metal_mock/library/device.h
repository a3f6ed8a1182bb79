#pragma once

#include <string>

#include "metal_mock/library/mock.h"
#include "runtime/device.h"

namespace metal_mock {

struct Device : Object {
  using Api = mtl::Device;
  std::string name;
  bool is_apple = false;
  bool is_low_power = false;
};

inline constexpr UInteger kMaxThreads = 1024;
inline constexpr mtl::Size kMaxThreadgroup = {kMaxThreads, kMaxThreads, 64};
inline constexpr UInteger kMaxThreadgroupMemory = 32 << 10;
inline constexpr UInteger kTextureBufferAlignment = 256;

UInteger MaxBufferLength();
mtl::ReadWriteTextureTier ReadWriteTier();
bool SupportsSampleCount(UInteger count);

// metal-cpu, which holds the memory of every device and runs its functions.
runtime::Device& Gpu();

}  // namespace metal_mock
