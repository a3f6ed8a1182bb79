#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/error.h"

namespace refract {

// Names a T in an Arena<T>. A default-constructed Id names nothing.
template <typename T>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(uint32_t index) : index_(index) {}

  constexpr uint32_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != kNone; }
  friend constexpr bool operator==(Id, Id) = default;
  friend constexpr bool operator<(Id a, Id b) { return a.index_ < b.index_; }

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Id id) {
    return Hash::combine(std::move(hash), id.index_);
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t index_ = kNone;
};

// Records in one array. Ids survive growth; references do not.
template <typename T, typename Key = Id<T>>
class Arena {
  static_assert(std::is_trivially_copyable_v<T>, "copying a module must stay a memcpy");

 public:
  Key Add(const T& item) {
    if (items_.size() == items_.capacity()) [[unlikely]]
      return GrowAndAdd(item);
    items_.push_back(item);
    return Key(size() - 1);
  }
  T& operator[](Key id) {
    REFRACT_DCHECK(id.index() < items_.size());
    return items_[id.index()];
  }
  const T& operator[](Key id) const {
    REFRACT_DCHECK(id.index() < items_.size());
    return items_[id.index()];
  }
  uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
  void Reserve(size_t count) { items_.reserve(count); }

 private:
  // Starts at 256 bytes, because nearly every arena would outgrow a smaller allocation.
  [[gnu::noinline]] Key GrowAndAdd(T item) {
    constexpr size_t kLeastBytes = 256;
    items_.reserve(std::max(2 * items_.size(), kLeastBytes / sizeof(T)));
    items_.push_back(item);
    return Key(size() - 1);
  }

  std::vector<T> items_;
};

// A dense side table. Every id has an entry, which starts as V{}. Writing may grow the table, which
// invalidates references into it.
template <typename Key, typename V>
class IdMap {
  // Wraps V, because std::vector<bool> would return proxies instead of references.
  struct Entry {
    V value{};
  };

 public:
  IdMap() = default;
  explicit IdMap(uint32_t expected_size) : entries_(expected_size) {}

  V& operator[](Key id) {
    REFRACT_DCHECK(id);
    if (id.index() >= entries_.size()) [[unlikely]]
      Grow(id);
    return entries_[id.index()].value;
  }
  V Get(Key id) const { return id.index() < entries_.size() ? entries_[id.index()].value : V{}; }
  void Clear() { entries_.clear(); }

 private:
  // Ids tend to come in ascending order, so this makes room for some more.
  [[gnu::noinline]] void Grow(Key id) {
    constexpr size_t kSpareBytes = 256;
    entries_.resize(id.index() + 1 + (kSpareBytes / sizeof(Entry)));
  }

  std::vector<Entry> entries_;
};

}  // namespace refract
