#pragma once

#include <cstddef>
#include <span>

#include "runtime/gl/context.h"

namespace refract::runtime::gl {

class DeviceBuffer final : public Buffer {
 public:
  // A uniform block's size is a multiple of this, so every buffer has room up to the next one.
  static constexpr size_t kGranule = 16;

  DeviceBuffer(Context& context, size_t size);

  void Write(size_t offset, std::span<const std::byte> bytes) override;
  void Read(size_t offset, std::span<std::byte> bytes) override;

  GLuint name() const { return object_.name; }

 private:
  Context& context_;
  Owned object_;
};

inline GLuint NameOf(const BufferRange& range) {
  return static_cast<const DeviceBuffer&>(*range.buffer).name();
}

}  // namespace refract::runtime::gl
