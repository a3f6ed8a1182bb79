#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "runtime/vulkan/allocation.h"

namespace refract::runtime::vulkan {

// Memory of one kind. Vulkan's allocations are slow and a device may allow only 4,096, so small
// regions are cut from shared blocks by the buddy method: a run is halved until it fits, and two
// halves join again when both are free. A block that is wholly free goes back to the driver.
class MemoryPool {
 public:
  static constexpr size_t kLargestPooled = size_t{4} << 20;
  using BlockMaker = std::function<Region(size_t size)>;

  // It keeps up to `spare_blocks` empty ones, so that short-lived regions cost no allocation.
  MemoryPool(BlockMaker make_block, size_t spare_blocks)
      : make_block_(std::move(make_block)), spare_blocks_(spare_blocks) {}

  // The size is rounded up to kGranule, and the region is aligned to any power of two that is not
  // larger. The pool must outlive it.
  Region Allocate(size_t size);
  void FreeSpareBlocks();

 private:
  static constexpr size_t kGranule = 256;  // No device asks more alignment of a buffer.
  static constexpr size_t kBlockSize = 4 * kLargestPooled;

  // Counts bytes as if the blocks lay end to end, in the order in which they were made.
  using Position = uint64_t;

  // These take a power of two, and need the lock.
  Position Take(size_t size);
  void GiveBack(Position position, size_t size);
  void KeepEmptyBlocks(size_t count);

  BlockMaker make_block_;
  size_t spare_blocks_;

  std::mutex mutex_;
  std::map<Position, Region> blocks_;
  Position next_block_ = 0;
  std::map<size_t, std::set<Position>> free_;  // By size.
};

}  // namespace refract::runtime::vulkan
