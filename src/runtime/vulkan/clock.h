#pragma once

#include <cstdint>

#include "runtime/vulkan/logical_device.h"

namespace refract::runtime::vulkan {

// Turns readings of the device's clock into a HostTime.
class Clock {
 public:
  explicit Clock(LogicalDevice& device) : device_(device) {}

  // The two clocks drift apart, so call this before each run of readings.
  void Calibrate();
  // Takes readings in the order in which they were made, and never goes back.
  uint64_t TimeOf(uint64_t ticks);

 private:
  LogicalDevice& device_;
  // One moment on both clocks.
  uint64_t anchor_ticks_ = 0;
  uint64_t anchor_time_ = 0;
  uint64_t latest_time_ = 0;
};

}  // namespace refract::runtime::vulkan
