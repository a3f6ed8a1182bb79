#include "runtime/buffer.h"

#include <algorithm>

namespace refract::runtime {

void Buffer::CopyFrom(Buffer& source, std::span<const BufferCopy> copies) {
  Bytes bytes;
  for (const auto [from, to, size] : copies) {
    bytes.resize(size);
    source.Read(from, bytes);
    Write(to, bytes);
  }
}

// The host writes the start, and each copy then doubles what is filled.
void Buffer::Fill(size_t offset, size_t size, std::span<const std::byte> pattern) {
  constexpr size_t kWrittenByHost = 4096;
  Bytes start;
  while (start.size() < std::min(size, kWrittenByHost)) {
    start.insert(start.end(), pattern.begin(), pattern.end());
  }
  Write(offset, start);
  for (size_t filled = start.size(); filled < size; filled *= 2) {
    const BufferCopy copy = {offset, offset + filled, std::min(filled, size - filled)};
    CopyFrom(*this, {&copy, 1});
  }
}

}  // namespace refract::runtime
