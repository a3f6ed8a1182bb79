#include "runtime/vulkan/transfer.h"

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <thread>
#include <utility>

#include "platform/parallel.h"

namespace refract::runtime::vulkan {
namespace {

// The bytes pass through staging memory in pieces, so that the host copies one piece while the
// device copies another. Small pieces overlap better, but each costs a submission.
size_t PieceSize(size_t total) {
  return std::clamp(std::bit_floor(total / 4), size_t{256} << 10, size_t{2} << 20);
}

// One core copies memory at a fraction of the bus's speed, so threads share a long transfer. Each
// calls `move` for a run of its own.
void ShareAmongThreads(size_t size, absl::FunctionRef<void(size_t start, size_t size)> move) {
  constexpr size_t kLeastForAThread = size_t{4} << 20;
  static const size_t most_threads = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  const size_t threads = std::clamp<size_t>(size / kLeastForAThread, 1, most_threads);
  const size_t run = size / threads / kSmallWrite * kSmallWrite;  // Keeps the copies aligned.
  platform::ParallelFor(threads, threads, [&](size_t index) {
    move(index * run, index + 1 == threads ? size - index * run : run);
  });
}

Work WorkOfWriting(const Location& to) {
  return to.host != nullptr ? Work::kForHost : Work::kOnDevice;
}

void Copy(Context& context, const Location& from, const Location& to, size_t size,
          const Region& staged = nullptr) {
  const auto record = [&](Batch& batch) {
    const VkBufferCopy copy = {from.offset, to.offset, size};
    vkCmdCopyBuffer(batch.commands(), from.buffer, to.buffer, 1, &copy);
    if (staged) batch.Keep(staged);
  };
  context.stream().Record(record, WorkOfWriting(to));
}

// A few whole words can travel in the command itself. That needs no staging memory, and spares a
// GPU the switch to its copy engine and back.
bool FitsInCommand(std::span<const std::byte> bytes, const Location& to) {
  constexpr size_t kLargestUpdate = 4096;
  return !bytes.empty() && bytes.size() <= kLargestUpdate &&
         (bytes.size() | to.offset) % sizeof(uint32_t) == 0;
}

void WriteInCommand(Context& context, std::span<const std::byte> bytes, const Location& to) {
  const auto record = [&](const Batch& batch) {
    vkCmdUpdateBuffer(batch.commands(), to.buffer, to.offset, bytes.size(), bytes.data());
  };
  context.stream().Record(record, WorkOfWriting(to));
}

void WriteInPieces(Context& context, std::span<const std::byte> bytes, const Location& to) {
  const size_t piece_size = PieceSize(bytes.size());
  for (size_t done = 0; done < bytes.size(); done += piece_size) {
    const std::span piece = bytes.subspan(done, std::min(piece_size, bytes.size() - done));
    const Region staged = StageBytes(context, piece);
    Copy(context, *staged, to + done, piece.size(), staged);
    if (piece.size() > kSmallWrite) context.stream().Submit();
  }
}

void ReadInPieces(Context& context, const Location& from, std::span<std::byte> bytes) {
  struct Piece {
    std::span<std::byte> bytes;
    Region staged;
    Ticket ticket = 0;
  };
  const size_t piece_size = PieceSize(bytes.size());
  const auto request = [&](size_t start) -> Piece {
    if (start >= bytes.size()) return {};
    const size_t size = std::min(piece_size, bytes.size() - start);
    const Region staged = context.AllocateOnHost(size);
    Copy(context, from + start, *staged, size, staged);
    return {bytes.subspan(start, size), staged, context.stream().Submit()};
  };
  Piece next = request(0);
  for (size_t start = piece_size; next.staged; start += piece_size) {
    const Piece piece = std::exchange(next, request(start));
    context.stream().Wait(piece.ticket);
    std::copy_n(piece.staged->host, piece.bytes.size(), piece.bytes.begin());
  }
}

}  // namespace

void CopyToDevice(Context& context, std::span<const std::byte> bytes, const Location& to) {
  if (FitsInCommand(bytes, to)) return WriteInCommand(context, bytes, to);
  if (bytes.size() <= kSmallWrite) return WriteInPieces(context, bytes, to);
  if (const std::optional<Location> pinned = context.pinned_memory().Find(bytes)) {
    Copy(context, *pinned, to, bytes.size());
    return context.stream().Finish();
  }
  ShareAmongThreads(bytes.size(), [&](size_t start, size_t size) {
    WriteInPieces(context, bytes.subspan(start, size), to + start);
  });
}

void CopyFromDevice(Context& context, const Location& from, std::span<std::byte> bytes) {
  if (const std::optional<Location> pinned = context.pinned_memory().Find(bytes)) {
    Copy(context, from, *pinned, bytes.size());
    return context.stream().Finish();
  }
  ShareAmongThreads(bytes.size(), [&](size_t start, size_t size) {
    ReadInPieces(context, from + start, bytes.subspan(start, size));
  });
}

Region StageBytes(Context& context, std::span<const std::byte> bytes) {
  Region region = context.AllocateOnHost(bytes.size());
  // With GCC, std::ranges::copy would copy these one byte at a time.
  std::copy_n(bytes.data(), bytes.size(), region->host);
  return region;
}

}  // namespace refract::runtime::vulkan
