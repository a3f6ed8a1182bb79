#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "runtime/vulkan/allocation.h"

namespace refract::runtime::vulkan {

// Memory of one kind. Vulkan's allocations are slow and a device may allow only 4,096, so small
// regions are cut from shared blocks by the buddy method: a run is halved until it fits, and two
// halves join again when both are free. A large region is an allocation of its own.
class MemoryPool {
 public:
  static constexpr size_t kLargestPooled = size_t{4} << 20;
  using BlockMaker = std::function<Region(size_t size)>;

  // The pool keeps some free memory for reuse: up to `spare_blocks` empty blocks, and up to
  // `spare_bytes` of the most recently freed large regions. It returns the rest to the driver.
  MemoryPool(BlockMaker make_block, size_t spare_blocks, size_t spare_bytes = 0)
      : make_block_(std::move(make_block)),
        spare_blocks_(spare_blocks),
        spare_bytes_(spare_bytes) {}

  // The size is rounded up to kGranule, and the region is aligned to any power of two that is not
  // larger. The pool must outlive it.
  Region Allocate(size_t size);
  void FreeSpareBlocks();

 private:
  static constexpr size_t kGranule = 256;  // No device asks more alignment of a buffer.
  static constexpr size_t kBlockSize = 4 * kLargestPooled;

  // A position is a byte offset into all the blocks, as if they lay end to end in the order in
  // which they were made.
  using Position = uint64_t;

  struct Large {
    Region region;
    size_t size = 0;
  };

  Region AllocateLarge(size_t size);
  // Gives no region if none is of about that size.
  Large TakeSpareLarge(size_t size);
  void KeepLargeBytes(size_t bytes);  // Needs the lock.

  // These take a power of two, and need the lock.
  Position Take(size_t size);
  void GiveBack(Position position, size_t size);
  void KeepEmptyBlocks(size_t count);

  BlockMaker make_block_;
  size_t spare_blocks_;
  size_t spare_bytes_;

  std::mutex mutex_;
  std::map<Position, Region> blocks_;
  Position next_block_ = 0;
  std::map<size_t, std::set<Position>> free_;  // By size.
  std::deque<Large> spare_large_;              // The most recently freed is first.
};

}  // namespace refract::runtime::vulkan
