#include "runtime/vulkan/buffer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "base/concat.h"

namespace refract::runtime::vulkan {
namespace {

// A long transfer goes in pieces, so that the host copies one while the device copies another.
constexpr size_t kPieceSize = MemoryPool::kLargestPooled;
// A write up to this size is not worth a submission of its own, nor a wait.
constexpr size_t kSmallWrite = size_t{64} << 10;

void RecordCopy(const Batch& batch, const Location& from, const Location& to, size_t size) {
  const VkBufferCopy copy = {from.offset, to.offset, size};
  vkCmdCopyBuffer(batch.commands(), from.buffer, to.buffer, 1, &copy);
}

// The word that a pattern repeats, if it repeats one.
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

DeviceBuffer::DeviceBuffer(Context& context, size_t size, Region imported)
    : context_(context), size_(size), region_(std::move(imported)), is_imported_(true) {}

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
  for (size_t done = 0; done < bytes.size(); done += kPieceSize) {
    const std::span piece = bytes.subspan(done, std::min(kPieceSize, bytes.size() - done));
    const Region staged = StageBytes(context_, piece);
    stream.Record([&](Batch& batch) {
      RecordCopy(batch, *staged, to + done, piece.size());
      batch.Keep(staged);
    });
    if (piece.size() > kSmallWrite) stream.Submit();
  }
}

void DeviceBuffer::Read(size_t offset, std::span<std::byte> bytes) {
  Stream& stream = context_.stream();
  const Location from = At(offset, bytes.size());
  if (from.host != nullptr) {
    stream.Finish();
    std::memmove(bytes.data(), from.host, bytes.size());
    return;
  }

  struct Piece {
    std::span<std::byte> bytes;
    Region staged;
    Ticket ticket = 0;
  };
  const auto request = [&](size_t start) -> Piece {
    if (start >= bytes.size()) return {};
    const size_t size = std::min(kPieceSize, bytes.size() - start);
    const Region staged = context_.AllocateOnHost(size);
    stream.Record([&](Batch& batch) {
      RecordCopy(batch, from + start, *staged, size);
      batch.Keep(staged);
    });
    return {bytes.subspan(start, size), staged, stream.Submit()};
  };
  Piece next = request(0);
  for (size_t start = kPieceSize; next.staged; start += kPieceSize) {
    const Piece piece = std::exchange(next, request(start));
    stream.Wait(piece.ticket);
    std::copy_n(piece.staged->host, piece.bytes.size(), piece.bytes.begin());
  }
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
  context_.stream().Record(
      [&](Batch& batch) { vkCmdFillBuffer(batch.commands(), to.buffer, to.offset, size, *word); });
}

Location Locate(const BufferRange& range) {
  return static_cast<const DeviceBuffer*>(range.buffer)->At(range.offset, range.size);
}

Region StageBytes(Context& context, std::span<const std::byte> bytes) {
  Region region = context.AllocateOnHost(bytes.size());
  std::ranges::copy(bytes, region->host);
  return region;
}

}  // namespace refract::runtime::vulkan
