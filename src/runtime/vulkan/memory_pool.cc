#include "runtime/vulkan/memory_pool.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <memory>

#include "base/numbers.h"

namespace refract::runtime::vulkan {

Region MemoryPool::Allocate(size_t size) {
  if (size > kLargestPooled) return AllocateLarge(RoundUp(size, kGranule));
  size = std::bit_ceil(std::max(size, kGranule));
  std::unique_lock lock(mutex_);
  const Position position = Take(size);
  const size_t offset = position % kBlockSize;
  const Location location = *blocks_.at(position - offset) + offset;
  lock.unlock();
  return {new Location(location), [this, position, size](const Location* old) {
            delete old;
            const std::lock_guard guard(mutex_);
            GiveBack(position, size);
          }};
}

void MemoryPool::FreeSpareBlocks() {
  const std::lock_guard lock(mutex_);
  KeepEmptyBlocks(0);
  KeepLargeBytes(0);
}

Region MemoryPool::AllocateLarge(size_t size) {
  if (size > spare_bytes_) return make_block_(size);
  Large large = TakeSpareLarge(size);
  if (!large.region) large = {make_block_(size), size};
  const Location* const start = large.region.get();
  return {start, [this, large = std::move(large)](const Location* /*old*/) mutable {
            const std::lock_guard lock(mutex_);
            spare_large_.push_front(std::move(large));
            KeepLargeBytes(spare_bytes_);
          }};
}

MemoryPool::Large MemoryPool::TakeSpareLarge(size_t size) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(spare_large_, [&](const Large& spare) {
    return spare.size >= size && spare.size - size <= size / 8;
  });
  if (found == spare_large_.end()) return {};
  Large large = std::move(*found);
  spare_large_.erase(found);
  return large;
}

void MemoryPool::KeepLargeBytes(size_t bytes) {
  size_t count = 0;
  for (; count < spare_large_.size() && spare_large_[count].size <= bytes; ++count) {
    bytes -= spare_large_[count].size;
  }
  spare_large_.resize(count);
}

MemoryPool::Position MemoryPool::Take(size_t size) {
  // We take the lowest position first, so that the later blocks can become empty.
  if (std::set<Position>& free = free_[size]; !free.empty()) {
    return free.extract(free.begin()).value();
  }
  if (size == kBlockSize) {
    blocks_.emplace(next_block_, make_block_(kBlockSize));
    return std::exchange(next_block_, next_block_ + kBlockSize);
  }
  const Position position = Take(2 * size);
  free_[size].insert(position + size);
  return position;
}

void MemoryPool::GiveBack(Position position, size_t size) {
  for (; size < kBlockSize && free_[size].erase(position ^ size) != 0; size *= 2) position &= ~size;
  free_[size].insert(position);
  if (size == kBlockSize) KeepEmptyBlocks(spare_blocks_);
}

void MemoryPool::KeepEmptyBlocks(size_t count) {
  std::set<Position>& empty = free_[kBlockSize];
  while (empty.size() > count) blocks_.erase(empty.extract(std::prev(empty.end())).value());
}

}  // namespace refract::runtime::vulkan
