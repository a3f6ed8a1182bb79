#include "runtime/opencl/buffer.h"

namespace refract::runtime::opencl {

DeviceBuffer::DeviceBuffer(const Context& context, size_t size)
    : context_(context),
      memory_(context.api.clCreateBuffer.Create(
          context.api.clReleaseMemObject, context.handle.get(), CL_MEM_READ_WRITE, size, nullptr)) {
}

void DeviceBuffer::Write(size_t offset, std::span<const std::byte> bytes) {
  context_.api.clEnqueueWriteBuffer(context_.queue.get(), handle(), /*blocking*/ CL_TRUE, offset,
                                    bytes.size(), bytes.data(), 0, nullptr, nullptr);
}

void DeviceBuffer::Read(size_t offset, std::span<std::byte> bytes) {
  context_.api.clEnqueueReadBuffer(context_.queue.get(), handle(), /*blocking*/ CL_TRUE, offset,
                                   bytes.size(), bytes.data(), 0, nullptr, nullptr);
}

Owned<cl_mem> DeviceBuffer::From(size_t offset, size_t size) const {
  if (offset == 0) {
    context_.api.clRetainMemObject(handle());
    return {handle(), memory_.get_deleter()};
  }
  const cl_buffer_region region = {offset, size};
  return context_.api.clCreateSubBuffer.Create(context_.api.clReleaseMemObject, handle(), 0,
                                               CL_BUFFER_CREATE_TYPE_REGION, &region);
}

}  // namespace refract::runtime::opencl
