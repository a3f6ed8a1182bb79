#include "runtime/vulkan/memory_pool.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <memory>
#include <random>
#include <utility>
#include <vector>

namespace refract::runtime::vulkan {
namespace {

constexpr size_t kMebibyte = size_t{1} << 20;

class Pool : public testing::Test {
 protected:
  // Blocks have addresses, and no memory.
  Region MakeBlock(size_t size) {
    held_ += size;
    next_address_ += size_t{1} << 32;
    return {new Location{.address = next_address_}, [this, size](const Location* block) {
              held_ -= size;
              delete block;
            }};
  }

  size_t held_ = 0;
  VkDeviceAddress next_address_ = 0;
  MemoryPool pool_{[this](size_t size) { return MakeBlock(size); }, /*spare_blocks=*/1};
};

TEST_F(Pool, GivesBackAllButItsSpareBlock) {
  for (size_t size = 64 << 10; size <= 8 * kMebibyte; size *= 2) {
    std::vector<Region> regions(128 * kMebibyte / size);
    for (Region& region : regions) region = pool_.Allocate(size);
    EXPECT_LE(held_, (128 + 16) * kMebibyte);
    regions.clear();
    EXPECT_EQ(held_, 16 * kMebibyte);
  }
  pool_.FreeSpareBlocks();
  EXPECT_EQ(held_, 0U);
}

TEST_F(Pool, ReusesTheLatestLargeRegionsThatFit) {
  MemoryPool pool([this](size_t size) { return MakeBlock(size); }, 0, 100 * kMebibyte);
  const VkDeviceAddress first = pool.Allocate(40 * kMebibyte)->address;
  Region again = pool.Allocate(39 * kMebibyte);
  EXPECT_EQ(again->address, first);
  EXPECT_NE(pool.Allocate(39 * kMebibyte)->address, first);  // That one is in use.
  again = nullptr;
  EXPECT_EQ(held_, (40 + 39) * kMebibyte);

  // The first would waste too much of a spare one, and the second is too large to keep.
  pool.Allocate(30 * kMebibyte);
  pool.Allocate(101 * kMebibyte);
  EXPECT_EQ(held_, (30 + 40) * kMebibyte);
  pool.FreeSpareBlocks();
  EXPECT_EQ(held_, 0U);
}

TEST_F(Pool, KeepsRegionsAlignedAndApart) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  std::vector<std::pair<Region, size_t>> live(300);
  for (int step = 0; step < 5000; ++step) {
    const size_t size = 1 + (random() % (size_t{256} << random() % 15));
    live[random() % live.size()] = {pool_.Allocate(size), size};
  }
  std::ranges::sort(live, {}, [](const auto& entry) { return entry.first->address; });
  VkDeviceAddress end = 0;
  for (const auto& [region, size] : live) {
    EXPECT_EQ(region->address % 256, 0U);
    EXPECT_GE(region->address, end);
    end = region->address + size;
  }
  live.clear();
  EXPECT_EQ(held_, 16 * kMebibyte);
}

}  // namespace
}  // namespace refract::runtime::vulkan
