#pragma once

#include <memory>

#include "icd/memory.h"
#include "runtime/buffer.h"

namespace refract::icd {

class Buffer : public Memory {
 public:
  static constexpr const char* kNoun = "a buffer";

  // A sub-buffer shares its parent's `storage`.
  Buffer(Ref<Context> context, Description description, std::shared_ptr<runtime::Buffer> storage);

  const std::shared_ptr<runtime::Buffer>& storage() const { return storage_; }
  runtime::BufferRange range() const;

  // Checks that the range lies within the buffer, and returns its offset in the buffer's storage.
  size_t StartOf(size_t offset, size_t size) const;

  void Read(const Box& box, std::byte* host, const Pitches& pitches) override;
  void Write(const Box& box, const std::byte* host, const Pitches& pitches) override;

 private:
  std::byte* SharedMemory() const override { return storage_->host_memory(); }

  std::shared_ptr<runtime::Buffer> storage_;
};

// Checks the arguments of a fill, and returns a copy of its pattern.
runtime::Bytes CheckPattern(const void* pattern, size_t pattern_size, size_t offset, size_t size);

}  // namespace refract::icd
