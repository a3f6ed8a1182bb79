// Buffers and frames of floats, for the tests that draw on metal-cpu.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/device.h"
#include "runtime/metal_cpu/metal_cpu.h"

namespace refract::runtime {

using Floats = std::vector<float>;

// It owns all that it creates.
class Canvas {
 public:
  Device& device() { return *device_; }

  BufferRange NewBuffer(const Floats& values) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(values));
    Buffer& buffer = *buffers_.emplace_back(device_->CreateBuffer(bytes.size()));
    buffer.Write(0, bytes);
    return {&buffer, 0, bytes.size()};
  }

  VertexInput NewInput(uint32_t location, uint32_t lanes, const Floats& values) {
    return {.location = location, .lanes = lanes, .stride = 4 * lanes, .values = NewBuffer(values)};
  }

  // The format has 32-bit floats, and each starts as `fill`.
  Texture* NewFrame(std::string_view format, Extent size, float fill, uint32_t samples = 1) {
    const TextureDescription description = {.format = FindTexelFormat(format),
                                            .usage = TextureDescription::Usage::kFrame,
                                            .size = size,
                                            .samples = samples};
    Texture& frame = *frames_.emplace_back(device_->CreateTexture(description));
    const Floats values(description.SizeInBytes() / sizeof(float), fill);
    frame.Write(std::as_bytes(std::span(values)));
    return &frame;
  }

 private:
  std::unique_ptr<Device> device_ = OpenMetalCpu();
  std::vector<std::unique_ptr<Buffer>> buffers_;
  std::vector<std::unique_ptr<Texture>> frames_;
};

inline Floats FloatsIn(Texture& frame) {
  Floats values(frame.description().SizeInBytes() / sizeof(float));
  frame.Read(std::as_writable_bytes(std::span(values)));
  return values;
}

inline Floats FloatsIn(const BufferRange& range) {
  Floats values(range.size / sizeof(float));
  range.buffer->Read(range.offset, std::as_writable_bytes(std::span(values)));
  return values;
}

}  // namespace refract::runtime
