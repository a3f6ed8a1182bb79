#include "runtime/metal/buffer.h"

#include <algorithm>

#include "base/error.h"
#include "base/numbers.h"
#include "runtime/metal/capabilities.h"

namespace refract::runtime::metal {
namespace {

// On macOS, the offsets and the size of a blit must be multiples of 4 bytes.
bool CanBlit(const BufferCopy& copy) { return (copy.from | copy.to | copy.size) % 4 == 0; }

}  // namespace

DeviceBuffer::DeviceBuffer(Context& context, size_t size) : context_(context) {
  const objc::AutoreleasePool pool;
  // We round the size up, because a texture in this buffer needs a row of aligned length.
  if (size <= context.info().limits.allocation_size) size = RoundUp(size, kBufferAlignment);
  buffer_ = context.Allocate(size);
  memory_ = {static_cast<std::byte*>(Send(buffer_, mtl::kContents)), size};
  context.Register(*this);
}

DeviceBuffer::~DeviceBuffer() { context_.Unregister(*this); }

void DeviceBuffer::Write(size_t offset, std::span<const std::byte> bytes) {
  context_.stream().Wait(last_use_);
  std::ranges::copy(bytes, Range(offset, bytes.size()).begin());
}

void DeviceBuffer::Read(size_t offset, std::span<std::byte> bytes) {
  context_.stream().Finish();
  std::ranges::copy(Range(offset, bytes.size()), bytes.begin());
}

void DeviceBuffer::CopyFrom(Buffer& source, std::span<const BufferCopy> copies) {
  if (!std::ranges::all_of(copies, CanBlit)) {
    Buffer::CopyFrom(source, copies);
    return;
  }
  context_.stream().Record("a copy", [&](const Batch& batch) {
    const Encoder blit(Send(batch.commands, mtl::kBlitCommandEncoder));
    mtl::Buffer* original = static_cast<DeviceBuffer&>(source).UseIn(batch);
    for (const auto [from, to, size] : copies) {
      Send(blit, mtl::kCopyBufferToBuffer, original, from, UseIn(batch), to, size);
    }
  });
}

mtl::Buffer* DeviceBuffer::UseIn(const Batch& batch) {
  last_use_ = batch.ticket;
  return buffer_;
}

std::span<std::byte> DeviceBuffer::Range(size_t offset, size_t size) const {
  REFRACT_CHECK(offset <= memory_.size() && size <= memory_.size() - offset);
  return memory_.subspan(offset, size);
}

}  // namespace refract::runtime::metal
