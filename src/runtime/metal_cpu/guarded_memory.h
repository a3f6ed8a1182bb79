#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace refract::runtime::metal_cpu {

// Fills memory with bytes that are never zero.
void FillWithGarbage(std::span<std::byte> bytes);

// Memory that lies between two guard ranges, in which any access faults. It is shared with child
// processes. It ends as close to the upper guard as its alignment allows; the alignment is clamped
// to between 16 and 128 bytes.
class GuardedMemory {
 public:
  // Wide enough for any 32-bit index into an array of 16-byte elements.
  static constexpr size_t kWideGuard = size_t{1} << 36;
  static constexpr size_t kNarrowGuard = size_t{1} << 20;
  static constexpr size_t kMaxAlignment = 128;

  GuardedMemory(size_t size, size_t guard_size, size_t alignment = 1);
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;
  ~GuardedMemory();

  std::span<std::byte> bytes() const { return bytes_; }
  void MakeReadOnly() const;

  // Whether the address is in the memory or in its guards.
  bool Surrounds(uintptr_t address) const;
  // Whether the bytes between the memory and its guards still hold their garbage.
  bool MarginsAreIntact() const;
  void RestoreMargins() const;

 private:
  std::span<std::byte> reserved_;
  std::span<std::byte> pages_;
  std::span<std::byte> bytes_;
};

}  // namespace refract::runtime::metal_cpu
