#include "runtime/vulkan/kept_overrides.h"

namespace refract::runtime::vulkan {

KeptOverrides::KeptOverrides(const Reflection& reflection) {
  for (const Override& kept : reflection.overrides) {
    if (!kept.is_kept || !kept.value) continue;
    entries_.push_back(
        {.constantID = kept.slot.index,
         .offset = static_cast<uint32_t>(values_.size() * sizeof kept.bits),
         .size = kept.type == ScalarType::kF16 ? sizeof(uint16_t) : sizeof kept.bits});
    values_.push_back(kept.bits);
  }
  info_ = {static_cast<uint32_t>(entries_.size()), entries_.data(),
           values_.size() * sizeof(uint32_t), values_.data()};
}

}  // namespace refract::runtime::vulkan
