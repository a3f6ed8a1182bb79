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
  // Call this with readings in the order in which they were made. Its results never decrease.
  uint64_t TimeOf(uint64_t ticks);

 private:
  // One moment on both clocks.
  struct Reading {
    uint64_t ticks = 0;
    uint64_t time = 0;
    uint64_t uncertainty = 0;  // In nanoseconds.
  };

  Reading Read() const;

  LogicalDevice& device_;
  Reading anchor_;
  uint64_t latest_time_ = 0;
};

}  // namespace refract::runtime::vulkan
