#include "icd/shared_allocation.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/numbers.h"

namespace refract::icd {

Sharing BestSharing(runtime::Device& device) {
  for (const Sharing sharing : {Sharing::kInPlace, Sharing::kShadowed}) {
    if (SharedAllocation(device, sharing, 1).IsShared()) return sharing;
  }
  return Sharing::kNone;
}

// There is always a spare byte, so a pointer just past the end is in no other allocation.
SharedAllocation::SharedAllocation(runtime::Device& device, Sharing sharing, size_t size)
    : size_(size) {
  if (sharing == Sharing::kShadowed) {
    const size_t largest = device.info().limits.allocation_size;
    buffer_ = device.CreateShadowedBuffer(std::min(RoundUp(size + 1, sizeof(uint32_t)), largest));
    return;
  }
  blocks_.reset(new Block[size / sizeof(Block) + 1]);
  buffer_ = device.WrapHostMemory({start(), RoundUp(size, sizeof(uint32_t))});
}

bool SharedAllocation::IsShared() const {
  return buffer_ && buffer_->device_address() == reinterpret_cast<uintptr_t>(start());
}

std::byte* SharedAllocation::start() const {
  return has_shadow() ? std::bit_cast<std::byte*>(static_cast<uintptr_t>(buffer_->device_address()))
                      : reinterpret_cast<std::byte*>(blocks_.get());
}

size_t SharedAllocation::OffsetOf(const void* pointer) const {
  return reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(start());
}

runtime::BufferRange SharedAllocation::RangeFrom(size_t offset) const {
  return {buffer_.get(), offset, size_ - offset};
}

void SharedAllocation::AddMapping(std::span<std::byte> written) {
  const std::lock_guard lock(mutex_);
  mappings_.push_back(written);
}

std::span<std::byte> SharedAllocation::TakeMapping(const void* pointer) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(
      mappings_, [&](std::span<std::byte> mapping) { return mapping.data() == pointer; });
  if (found == mappings_.end()) return {};
  const std::span<std::byte> written = *found;
  mappings_.erase(found);
  return written;
}

}  // namespace refract::icd
