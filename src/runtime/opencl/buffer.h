#pragma once

#include "runtime/device.h"
#include "runtime/opencl/context.h"

namespace refract::runtime::opencl {

class DeviceBuffer final : public Buffer {
 public:
  DeviceBuffer(const Context& context, size_t size);

  void Write(size_t offset, std::span<const std::byte> bytes) override;
  void Read(size_t offset, std::span<std::byte> bytes) override;

  cl_mem handle() const { return memory_.get(); }
  // The buffer itself, or a sub-buffer if `offset` is not 0.
  Owned<cl_mem> From(size_t offset, size_t size) const;

 private:
  const Context& context_;
  Owned<cl_mem> memory_;
};

}  // namespace refract::runtime::opencl
