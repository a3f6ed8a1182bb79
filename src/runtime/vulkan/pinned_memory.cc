#include "runtime/vulkan/pinned_memory.h"

#include <cstdint>
#include <iterator>
#include <utility>

namespace refract::runtime::vulkan {

std::shared_ptr<std::byte> PinnedMemory::Add(Region region, size_t size) {
  std::byte* const start = region->host;
  const auto remove = [this](const std::byte* old) {
    const std::lock_guard lock(mutex_);
    by_start_.erase(old);
  };
  std::shared_ptr<std::byte> memory(start, remove);
  const std::lock_guard lock(mutex_);
  by_start_.emplace(start, Entry{std::move(region), size});
  return memory;
}

std::optional<Location> PinnedMemory::Find(std::span<const std::byte> bytes) {
  const std::lock_guard lock(mutex_);
  const auto after = by_start_.upper_bound(bytes.data());
  if (after == by_start_.begin()) return std::nullopt;
  const auto& [start, entry] = *std::prev(after);
  const size_t offset =
      reinterpret_cast<uintptr_t>(bytes.data()) - reinterpret_cast<uintptr_t>(start);
  if (offset > entry.size || bytes.size() > entry.size - offset) return std::nullopt;
  return *entry.region + offset;
}

}  // namespace refract::runtime::vulkan
