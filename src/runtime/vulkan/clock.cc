#include "runtime/vulkan/clock.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace refract::runtime::vulkan {
namespace {

// Clocks agree to some parts in 100,000, so they drift by a microsecond or so in this time.
constexpr uint64_t kNanosecondsBetweenCalibrations = 50'000'000;

}  // namespace

void Clock::Calibrate() {
  if (HostTime() - anchor_time_ < kNanosecondsBetweenCalibrations) return;
  constexpr VkStructureType kType = VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT;
  constexpr auto kClocks = std::to_array<VkCalibratedTimestampInfoEXT>({
      {.sType = kType, .timeDomain = VK_TIME_DOMAIN_DEVICE_EXT},
      {.sType = kType, .timeDomain = VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT},
  });
  std::array<uint64_t, kClocks.size()> readings;
  uint64_t deviation = 0;
  device_.Check("vkGetCalibratedTimestampsEXT",
                vkGetCalibratedTimestampsEXT(device_.device(), kClocks.size(), kClocks.data(),
                                             readings.data(), &deviation));
  anchor_ticks_ = readings[0];
  anchor_time_ = readings[1];
}

uint64_t Clock::TimeOf(uint64_t ticks) {
  const double period = device_.capabilities().properties().limits.timestampPeriod;
  const auto elapsed = static_cast<double>(static_cast<int64_t>(ticks - anchor_ticks_));
  latest_time_ = std::max<uint64_t>(latest_time_, anchor_time_ + std::llround(elapsed * period));
  return latest_time_;
}

}  // namespace refract::runtime::vulkan
