#include "runtime/metal_cpu/guarded_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "base/numbers.h"
#include "platform/error.h"

namespace refract::runtime::metal_cpu {
namespace {

constexpr size_t kMinAlignment = 16;
constexpr std::byte kGarbage{0xDB};

bool IsGarbage(std::span<const std::byte> bytes) {
  return std::ranges::all_of(bytes, [](std::byte byte) { return byte == kGarbage; });
}

}  // namespace

void FillWithGarbage(std::span<std::byte> bytes) { std::ranges::fill(bytes, kGarbage); }

GuardedMemory::GuardedMemory(size_t size, size_t guard_size, size_t alignment) {
  const size_t pages_size = RoundUp(std::max<size_t>(size, 1), static_cast<size_t>(getpagesize()));
  const size_t reserved_size = pages_size + 2 * guard_size;
  constexpr int kFlags = MAP_ANONYMOUS | MAP_NORESERVE;
  void* start = mmap(nullptr, reserved_size, PROT_NONE, kFlags | MAP_PRIVATE, -1, 0);
  if (start == MAP_FAILED) platform::Fail("reserve", "guarded memory");
  reserved_ = {static_cast<std::byte*>(start), reserved_size};
  pages_ = reserved_.subspan(guard_size, pages_size);
  if (mmap(pages_.data(), pages_size, PROT_READ | PROT_WRITE, kFlags | MAP_SHARED | MAP_FIXED, -1,
           0) == MAP_FAILED) {
    munmap(start, reserved_size);
    platform::Fail("allocate", "guarded memory");
  }
  bytes_ =
      pages_.last(RoundUp(size, std::clamp(alignment, kMinAlignment, kMaxAlignment))).first(size);
  RestoreMargins();
}

void GuardedMemory::RestoreMargins() const {
  FillWithGarbage({pages_.begin(), bytes_.begin()});
  FillWithGarbage({bytes_.end(), pages_.end()});
}

GuardedMemory::~GuardedMemory() { munmap(reserved_.data(), reserved_.size()); }

void GuardedMemory::MakeReadOnly() const {
  if (mprotect(pages_.data(), pages_.size(), PROT_READ) != 0)
    platform::Fail("protect", "guarded memory");
}

bool GuardedMemory::Surrounds(uintptr_t address) const {
  return address - reinterpret_cast<uintptr_t>(reserved_.data()) < reserved_.size();
}

bool GuardedMemory::MarginsAreIntact() const {
  return IsGarbage({pages_.begin(), bytes_.begin()}) && IsGarbage({bytes_.end(), pages_.end()});
}

}  // namespace refract::runtime::metal_cpu
