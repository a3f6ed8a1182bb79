#include "runtime/device.h"

#include "base/concat.h"

namespace refract::runtime {

std::unique_ptr<Texture> Device::CreateTexture(const TextureDescription& /*description*/) {
  throw Unsupported("this driver has no textures");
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
