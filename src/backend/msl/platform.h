// The limits of Metal's GPUs that differ between macOS and iOS.
#pragma once

#include <cstdint>
#include <string_view>

#include "backend/msl/limits.h"
#include "refract/options.h"

namespace refract::msl {

// The most that one entry point can use. The defaults are no stricter than the language itself.
struct PlatformLimits {
  std::string_view name;
  uint32_t constant_buffers = kMaxBuffers;  // [[buffer]] slots in the constant space.
  uint32_t textures = kMaxTextures;         // [[texture]] slots.
  uint32_t grouped_samplers = UINT32_MAX;   // Samplers in argument buffers.
  uint32_t fragment_inputs = UINT32_MAX;    // Scalars and vectors that have a location.
};

constexpr PlatformLimits LimitsOf(MetalPlatform platform) {
  if (platform == MetalPlatform::kMacOs) {
    return {.name = "macOS",
            .constant_buffers = kMaxConstantBuffersOnMacOs,
            .grouped_samplers = kMaxGroupedSamplersOnMacOs,
            .fragment_inputs = kMaxFragmentInputsOnMacOs};
  }
  if (platform == MetalPlatform::kIos) {
    return {
        .name = "iOS", .textures = kMaxTexturesOnIos, .grouped_samplers = kMaxGroupedSamplersOnIos};
  }
  return {};
}

}  // namespace refract::msl
