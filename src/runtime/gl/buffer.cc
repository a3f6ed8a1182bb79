#include "runtime/gl/buffer.h"

#include <iterator>

#include "base/numbers.h"

namespace refract::runtime::gl {

DeviceBuffer::DeviceBuffer(Context& context, size_t size)
    : context_(context),
      object_(context, [](const Api& api, GLuint name) { api.glDeleteBuffers(1, &name); }) {
  context.Use("creating a buffer", [&] {
    context.api.glCreateBuffers(1, &object_.name);
    context.api.glNamedBufferData(name(), static_cast<GLsizeiptr>(RoundUp(size, kGranule)), nullptr,
                                  GL_DYNAMIC_COPY);
  });
}

void DeviceBuffer::Write(size_t offset, std::span<const std::byte> bytes) {
  context_.Use("writing a buffer", [&] {
    context_.api.glNamedBufferSubData(name(), static_cast<GLintptr>(offset), std::ssize(bytes),
                                      bytes.data());
  });
}

void DeviceBuffer::Read(size_t offset, std::span<std::byte> bytes) {
  context_.Use("reading a buffer", [&] {
    context_.api.glGetNamedBufferSubData(name(), static_cast<GLintptr>(offset), std::ssize(bytes),
                                         bytes.data());
  });
}

}  // namespace refract::runtime::gl
