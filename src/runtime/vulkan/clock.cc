#include "runtime/vulkan/clock.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.h"

namespace refract::runtime::vulkan {
namespace {

// Clocks agree to some parts in 100,000, so they drift by a microsecond or so in this time.
constexpr uint64_t kNanosecondsBetweenCalibrations = 50'000'000;

}  // namespace

Clock::Reading Clock::Read() const {
  constexpr VkStructureType kType = VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT;
  constexpr auto kClocks = std::to_array<VkCalibratedTimestampInfoEXT>({
      {.sType = kType, .timeDomain = VK_TIME_DOMAIN_DEVICE_EXT},
      {.sType = kType, .timeDomain = VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT},
  });
  const bool reads_both = device_.capabilities().reads_host_clock();
  std::array<uint64_t, kClocks.size()> values;
  uint64_t deviation = 0;
  const uint64_t before = HostTime();
  const VkResult result = vkGetCalibratedTimestampsEXT(device_.device(), reads_both ? 2 : 1,
                                                       kClocks.data(), values.data(), &deviation);
  const uint64_t duration = HostTime() - before;
  device_.Check("vkGetCalibratedTimestampsEXT", result);
  if (reads_both) return {values[0], values[1], deviation};
  return {values[0], before + (duration / 2), duration};
}

void Clock::Calibrate() {
  if (HostTime() - anchor_.time < kNanosecondsBetweenCalibrations) return;
  // The thread may be interrupted during a reading, so we take several and keep the most precise.
  anchor_ = std::ranges::min({Read(), Read(), Read()}, {}, &Reading::uncertainty);
}

uint64_t Clock::TimeOf(uint64_t ticks) {
  const double period = device_.capabilities().limits().timestampPeriod;
  // A narrow clock wraps round. No reading is from the future, so we count back from a moment that
  // is just ahead of the present.
  const uint64_t ahead = HostTime() - anchor_.time + kNanosecondsBetweenCalibrations;
  const auto ticks_ahead = static_cast<uint64_t>(static_cast<double>(ahead) / period);
  const uint64_t ticks_back =
      (anchor_.ticks + ticks_ahead - ticks) & LowBits(device_.capabilities().timestamp_bits());
  const auto elapsed = static_cast<double>(static_cast<int64_t>(ticks_ahead - ticks_back));
  latest_time_ = std::max<uint64_t>(latest_time_, anchor_.time + std::llround(elapsed * period));
  return latest_time_;
}

}  // namespace refract::runtime::vulkan
