#include "icd/profile.h"

#include <algorithm>

#include "base/concat.h"

namespace refract::icd {
namespace {

bool HasFullImages(const runtime::Limits& limits) {
  return limits.sampled_textures >= kReadImages && limits.storage_textures >= kWriteImages &&
         limits.texture_size_2d >= 16384 && limits.texture_size_3d >= 2048 &&
         limits.texture_layers >= 2048 && limits.texture_size_buffer >= 65536;
}

}  // namespace

bool MeetsFullProfile(const runtime::DeviceInfo& device, FeatureSet features,
                      size_t largest_allocation) {
  const runtime::Limits& limits = device.limits;
  const size_t least_allocation =
      std::clamp(device.memory_size / 4, size_t{32} << 20, size_t{1} << 30);
  return features.Has(Feature::kFloatControls) && largest_allocation >= least_allocation &&
         limits.workgroup_memory >= size_t{32} << 10 && limits.buffers >= kConstantArguments &&
         (!features.Has(Feature::kImages) || HasFullImages(limits));
}

bool HasReadWriteImages(const runtime::Device& device) {
  using Texture = runtime::TextureDescription;
  for (const char* order : {"r", "rgba"}) {
    for (const char* type : {"8unorm", "8sint", "8uint", "16sint", "16uint", "16float", "32sint",
                             "32uint", "32float"}) {
      if (!device.Supports({.format = runtime::FindTexelFormat(Concat(order, type)),
                            .usage = Texture::Usage::kSampledAndStorage,
                            .formatless = Texture::Formatless::kReadsAndWrites})) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace refract::icd
