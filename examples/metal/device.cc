#include "device.h"

#include <cstring>
#include <stdexcept>

namespace {

constexpr uint64_t kSharedBuffer = 0;
constexpr uint64_t kPrivateStorage = 2;
constexpr uint64_t kNearestLevel = 1;
constexpr uint64_t kCompleted = 4;
constexpr uint64_t kTexelSize = 4;

std::string Explain(Id error) {
  if (error == nullptr) return "";
  return std::string(": ") +
         Send<const char*>(Send<Id>(error, "localizedDescription"), "UTF8String");
}

}  // namespace

Owned Require(Id object, const std::string& what, Id error) {
  if (object == nullptr) throw std::runtime_error("Metal could not make " + what + Explain(error));
  return Owned(object);
}

Device::Device() : all_devices_(MTLCopyAllDevices()) {
  if (Send<uint64_t>(all_devices_.get(), "count") == 0) throw std::runtime_error("there is no GPU");
  device_ = Send<Id>(all_devices_.get(), "objectAtIndex:", 0);
  queue_ = Require(Send<Id>(device_, "newCommandQueue"), "a queue");
  commands_ = Send<Id>(queue_.get(), "commandBuffer");
}

Owned Device::NewBuffer(size_t size) const {
  Owned buffer =
      Require(Send<Id>(device_, "newBufferWithLength:options:", size, kSharedBuffer), "a buffer");
  std::memset(Send<void*>(buffer.get(), "contents"), 0, size);
  return buffer;
}

Owned Device::NewTexture(uint32_t width, uint32_t height, uint64_t usage) {
  const Owned descriptor = New("MTLTextureDescriptor");
  Send(descriptor.get(), "setPixelFormat:", kRgba8Unorm);
  Send(descriptor.get(), "setWidth:", width);
  Send(descriptor.get(), "setHeight:", height);
  Send(descriptor.get(), "setStorageMode:", kPrivateStorage);
  Send(descriptor.get(), "setUsage:", usage);
  Owned texture =
      Require(Send<Id>(device_, "newTextureWithDescriptor:", descriptor.get()), "a texture");

  const uint64_t row = width * kTexelSize;
  const Owned zeros = NewBuffer(row * height);
  Id blit = Send<Id>(commands_, "blitCommandEncoder");
  Send(blit,
       "copyFromBuffer:sourceOffset:sourceBytesPerRow:sourceBytesPerImage:sourceSize:toTexture:"
       "destinationSlice:destinationLevel:destinationOrigin:",
       zeros.get(), 0, row, row * height, Triple{width, height, 1}, texture.get(), 0, 0, Triple{});
  Send(blit, "endEncoding");
  return texture;
}

Owned Device::NewSampler() const {
  const Owned descriptor = New("MTLSamplerDescriptor");
  Send(descriptor.get(), "setMipFilter:", kNearestLevel);
  return Require(Send<Id>(device_, "newSamplerStateWithDescriptor:", descriptor.get()),
                 "a sampler");
}

std::vector<uint32_t> Device::Read(Id texture, uint32_t width, uint32_t height) {
  const uint64_t row = width * kTexelSize;
  const Owned copy = NewBuffer(row * height);
  Id blit = Send<Id>(commands_, "blitCommandEncoder");
  Send(blit,
       "copyFromTexture:sourceSlice:sourceLevel:sourceOrigin:sourceSize:toBuffer:"
       "destinationOffset:destinationBytesPerRow:destinationBytesPerImage:",
       texture, 0, 0, Triple{}, Triple{width, height, 1}, copy.get(), 0, row, row * height);
  Send(blit, "endEncoding");

  Send(commands_, "commit");
  Send(commands_, "waitUntilCompleted");
  if (Send<uint64_t>(commands_, "status") != kCompleted) {
    throw std::runtime_error("the commands failed" + Explain(Send<Id>(commands_, "error")));
  }
  commands_ = Send<Id>(queue_.get(), "commandBuffer");
  const auto* texels = Send<const uint32_t*>(copy.get(), "contents");
  return {texels, texels + (size_t{width} * height)};
}
