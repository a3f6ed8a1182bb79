#include "runtime/device.h"

#include <chrono>

#include "base/concat.h"

namespace refract::runtime {

uint64_t HostTime() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Timestamp Device::RecordTime() {
  Wait(Submit());
  return std::make_shared<uint64_t>(HostTime());
}

void Device::Draw(const Drawing& /*drawing*/) { throw Unsupported("this driver cannot draw"); }

size_t ChooseDevice(std::span<const std::string> names, const DeviceRequest& request) {
  if (names.empty()) throw DriverError("no device was found");
  std::string message = Concat("no device has '", request.name, "' in its name; there are:");
  for (size_t index = 0; index < names.size(); ++index) {
    if (names[index].find(request.name) != std::string::npos) return index;
    Append(message, "\n  ", names[index]);
  }
  throw DriverError(message);
}

}  // namespace refract::runtime
