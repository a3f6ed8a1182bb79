#include "host/timing.h"

#include <algorithm>

namespace refract::host {

std::vector<uint64_t> TimeRepeats(runtime::Device& device, const std::function<void()>& prepare,
                                  const std::function<void()>& work) {
  constexpr size_t kFewestRepeats = 5;
  constexpr size_t kMostRepeats = 1000;
  constexpr uint64_t kNanoseconds = 500'000'000;
  device.Wait(device.Submit());
  const uint64_t deadline = runtime::HostTime() + kNanoseconds;
  std::vector<uint64_t> times;
  while (times.size() < kFewestRepeats ||
         (times.size() < kMostRepeats && runtime::HostTime() < deadline)) {
    prepare();
    device.Wait(device.Submit());
    const runtime::Timestamp start = device.RecordTime();
    work();
    const runtime::Timestamp end = device.RecordTime();
    device.Wait(device.Submit());
    times.push_back(std::max(*start, *end) - *start);
  }
  return times;
}

}  // namespace refract::host
