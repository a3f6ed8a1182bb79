#pragma once

#include "base/concat.h"
#include "platform/error.h"
#include "runtime/device.h"

namespace refract::runtime::metal_cpu {

// Runs `work`, and turns a failure of the system into one of the driver.
template <typename Work>
auto AsDriver(Work work) {
  try {
    return work();
  } catch (const platform::Error& error) {
    throw DriverError(Concat("metal-cpu: ", error.what()));
  }
}

}  // namespace refract::runtime::metal_cpu
