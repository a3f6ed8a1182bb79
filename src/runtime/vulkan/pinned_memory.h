#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "runtime/vulkan/allocation.h"

namespace refract::runtime::vulkan {

// The regions of host memory that we have lent out. The device can copy to and from those directly,
// so a transfer asks whether its bytes are in one.
class PinnedMemory {
 public:
  // Lists the first `size` bytes of the region for as long as the result lives.
  std::shared_ptr<std::byte> Add(Region region, size_t size);
  // Where the bytes begin, if all of them are in one listed region.
  std::optional<Location> Find(std::span<const std::byte> bytes);

 private:
  struct Entry {
    Region region;
    size_t size;
  };

  std::mutex mutex_;
  std::map<const std::byte*, Entry> by_start_;
};

}  // namespace refract::runtime::vulkan
