#include "runtime/webgpu/buffer.h"

#include <algorithm>

#include "base/numbers.h"

namespace refract::runtime::webgpu {

DeviceBuffer::DeviceBuffer(const Context& context, size_t size)
    : context_(context),
      buffer_(context.Create(
          context.api.DeviceCreateBuffer, context.api.BufferRelease,
          {.usage = kBufferCopies | kBufferBindings, .size = RoundUp(size, kRowBytes)})) {}

Bytes DeviceBuffer::ReadWordsAround(size_t offset, size_t size) const {
  const size_t before = offset % kWordBytes;
  const size_t whole = RoundUp(before + size, kWordBytes);
  return context_.Download(whole, [&](Handle encoder, Handle copy) {
    context_.api.CommandEncoderCopyBufferToBuffer(encoder, buffer_.get(), offset - before, copy, 0,
                                                  whole);
  });
}

void DeviceBuffer::Write(size_t offset, std::span<const std::byte> bytes) {
  const size_t before = offset % kWordBytes;
  Bytes words;
  if (before != 0 || bytes.size() % kWordBytes != 0) {
    words = ReadWordsAround(offset, bytes.size());
    std::ranges::copy(bytes, &words[before]);
    bytes = words;
  }
  context_.api.QueueWriteBuffer(context_.queue(), buffer_.get(), offset - before, bytes.data(),
                                bytes.size());
  Context::Check();
}

void DeviceBuffer::Read(size_t offset, std::span<std::byte> bytes) {
  const Bytes words = ReadWordsAround(offset, bytes.size());
  std::copy_n(&words[offset % kWordBytes], bytes.size(), bytes.begin());
}

}  // namespace refract::runtime::webgpu
