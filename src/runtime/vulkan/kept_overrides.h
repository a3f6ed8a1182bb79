#pragma once

#include <volk.h>

#include <cstdint>
#include <vector>

#include "refract/reflection.h"

namespace refract::runtime::vulkan {

// The values that a reflection gives its kept overrides, as specialization constants.
class KeptOverrides {
 public:
  explicit KeptOverrides(const Reflection& reflection);
  KeptOverrides(const KeptOverrides&) = delete;
  KeptOverrides& operator=(const KeptOverrides&) = delete;

  const VkSpecializationInfo& info() const { return info_; }

 private:
  std::vector<VkSpecializationMapEntry> entries_;
  std::vector<uint32_t> values_;
  VkSpecializationInfo info_ = {};
};

}  // namespace refract::runtime::vulkan
