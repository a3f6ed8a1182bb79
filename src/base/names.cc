#include "base/names.h"

#include <algorithm>
#include <cstring>

namespace refract {
namespace {

template <typename Word>
uint64_t Read(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// A hash for short names. The last word that it reads may overlap the one before, which saves a
// loop over the remaining bytes.
uint64_t Hash(std::string_view text, uint64_t seed) {
  const char* const first = text.data();
  const size_t size = text.size();
  uint64_t hash = seed + size;
  if (size == 0) return hash;
  if (size < 4) {
    return InternTable::Combine(hash, (Read<uint8_t>(first) << 16) |
                                          (Read<uint8_t>(first + (size / 2)) << 8) |
                                          Read<uint8_t>(first + size - 1));
  }
  if (size < 8) {
    return InternTable::Combine(hash,
                                (Read<uint32_t>(first) << 32) | Read<uint32_t>(first + size - 4));
  }
  for (size_t at = 0; at + 8 < size; at += 8)
    hash = InternTable::Combine(hash, Read<uint64_t>(first + at));
  return InternTable::Combine(hash, Read<uint64_t>(first + size - 8));
}

}  // namespace

Names::Names(const Names& other) : table_(other.table_), is_own_(other.is_own_) {
  texts_.reserve(other.texts_.size());
  for (const std::string_view text : other.texts_) texts_.push_back(Store(text));
}

Name Names::Intern(std::string_view text, bool is_own) {
  return Name(table_.Intern(
      Hash(text, table_.seed()),
      [&](uint32_t index) { return texts_[index] == text && IsOwn(Name(index)) == is_own; },
      [&] {
        if (is_own) is_own_[Name(size())] = true;
        texts_.push_back(Store(text));
        return size() - 1;
      }));
}

std::string_view Names::Store(std::string_view text) {
  constexpr size_t kChunkSize = 4096;
  if (chunks_.empty() || chunks_.back().capacity() - chunks_.back().size() < text.size()) {
    chunks_.emplace_back().reserve(std::max(kChunkSize, text.size()));
  }
  std::vector<char>& chunk = chunks_.back();
  const size_t start = chunk.size();
  chunk.insert(chunk.end(), text.begin(), text.end());
  return {chunk.data() + start, text.size()};
}

}  // namespace refract
