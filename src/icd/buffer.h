#pragma once

#include <memory>

#include "icd/memory.h"
#include "runtime/buffer.h"

namespace refract::icd {

class Buffer : public Memory {
 public:
  static constexpr const char* kNoun = "a buffer";

  // The buffer begins `start` bytes into `storage`. A sub-buffer shares its parent's storage, and
  // a buffer over shared virtual memory shares that memory's.
  Buffer(Ref<Context> context, Description description, std::shared_ptr<runtime::Buffer> storage,
         size_t start = 0);

  const std::shared_ptr<runtime::Buffer>& storage() const { return storage_; }
  runtime::BufferRange range() const;

  // Checks that the range lies within the buffer, and returns its offset in the buffer's storage.
  size_t StartOf(size_t offset, size_t size) const;

  void Read(const Box& box, std::byte* host, const Pitches& pitches) override;
  void Write(const Box& box, const std::byte* host, const Pitches& pitches) override;

 private:
  std::byte* SharedMemory() const override;

  std::shared_ptr<runtime::Buffer> storage_;
  size_t start_;
};

// Checks the arguments of a fill, and returns a copy of its pattern.
runtime::Bytes CheckPattern(const void* pattern, size_t pattern_size, size_t offset, size_t size);

}  // namespace refract::icd
