#include "runtime/vulkan/buffer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "runtime/vulkan/transfer.h"

namespace refract::runtime::vulkan {
namespace {

// If repeating the pattern is the same as repeating one 32-bit word, returns that word.
std::optional<uint32_t> RepeatedWord(std::span<const std::byte> pattern) {
  std::array<std::byte, sizeof(uint32_t)> word;
  for (size_t index = 0; index < word.size(); ++index)
    word[index] = pattern[index % pattern.size()];
  for (size_t index = 0; index < word.size() * pattern.size(); ++index) {
    if (pattern[index % pattern.size()] != word[index % word.size()]) return std::nullopt;
  }
  return std::bit_cast<uint32_t>(word);
}

}  // namespace

DeviceBuffer::DeviceBuffer(Context& context, size_t size)
    : context_(context), size_(size), region_(context.AllocateOnDevice(size)) {}

DeviceBuffer::DeviceBuffer(Context& context, size_t size, Region region, bool is_imported)
    : context_(context), size_(size), region_(std::move(region)), is_imported_(is_imported) {}

DeviceBuffer::~DeviceBuffer() {
  // The owner of imported memory may unmap it next, and the driver must have let go of it by then.
  if (!is_imported_) context_.stream().Keep(std::move(region_));
}

Location DeviceBuffer::At(size_t offset, size_t size) const {
  context_.RequireDriver();  // The driver owns even the memory that the host can see.
  if (offset <= size_ && size <= size_ - offset) return *region_ + offset;
  throw DriverError(Concat(size, " bytes at ", offset, " are not in a buffer of ", size_));
}

void DeviceBuffer::Write(size_t offset, std::span<const std::byte> bytes) {
  Stream& stream = context_.stream();
  const Location to = At(offset, bytes.size());
  if (to.host != nullptr && (bytes.size() > kSmallWrite || stream.IsIdle())) {
    stream.Finish();
    std::memmove(to.host, bytes.data(), bytes.size());  // They may be the buffer's own bytes.
    return;
  }
  CopyToDevice(context_, bytes, to);
}

void DeviceBuffer::Read(size_t offset, std::span<std::byte> bytes) {
  Stream& stream = context_.stream();
  const Location from = At(offset, bytes.size());
  if (from.host != nullptr) {
    stream.Finish();
    std::memmove(bytes.data(), from.host, bytes.size());
    return;
  }
  CopyFromDevice(context_, from, bytes);
}

void DeviceBuffer::CopyFrom(Buffer& source, std::span<const BufferCopy> copies) {
  const auto& other = static_cast<const DeviceBuffer&>(source);
  std::vector<VkBufferCopy> regions;
  regions.reserve(copies.size());
  for (const auto [from, to, size] : copies) {
    regions.push_back({other.At(from, size).offset, At(to, size).offset, size});
  }
  context_.stream().Record([&](Batch& batch) {
    vkCmdCopyBuffer(batch.commands(), other.region_->buffer, region_->buffer, regions.size(),
                    regions.data());
  });
}

void DeviceBuffer::Fill(size_t offset, size_t size, std::span<const std::byte> pattern) {
  const Location to = At(offset, size);
  const std::optional<uint32_t> word = RepeatedWord(pattern);
  if (!word || (offset | size) % sizeof *word != 0) {
    Buffer::Fill(offset, size, pattern);
    return;
  }
  // We fill in parts, because some drivers may hold the size in 32 bits.
  constexpr size_t kLargestFill = size_t{1} << 30;
  context_.stream().Record([&](Batch& batch) {
    for (size_t done = 0; done < size; done += kLargestFill) {
      vkCmdFillBuffer(batch.commands(), to.buffer, to.offset + done,
                      std::min(kLargestFill, size - done), *word);
    }
  });
}

Location Locate(const BufferRange& range) {
  return static_cast<const DeviceBuffer*>(range.buffer)->At(range.offset, range.size);
}

}  // namespace refract::runtime::vulkan
