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

// Packs the last 8 bytes into a number, or all of a shorter text. The reads of a shorter text may
// overlap, which saves a loop over its bytes.
uint64_t EndingOf(std::string_view text) {
  const char* const first = text.data();
  const size_t size = text.size();
  if (size >= 8) return Read<uint64_t>(first + size - 8);
  if (size >= 4) return (Read<uint32_t>(first) << 32) | Read<uint32_t>(first + size - 4);
  if (size == 0) return 0;
  return (Read<uint8_t>(first) << 16) | (Read<uint8_t>(first + (size / 2)) << 8) |
         Read<uint8_t>(first + size - 1);
}

// Compares two texts of one size, as far as their endings.
bool StartAlike(std::string_view a, std::string_view b) {
  for (size_t at = 0; at + 8 < a.size(); at += 8) {
    if (Read<uint64_t>(a.data() + at) != Read<uint64_t>(b.data() + at)) return false;
  }
  return true;
}

}  // namespace

Names::Names(const Names& other) : table_(other.table_) {
  entries_.Reserve(other.size());
  for (uint32_t index = 0; index < other.size(); ++index) Add(other.entries_[Name(index)]);
}

Name Names::Intern(std::string_view text, bool is_own) {
  const uint64_t ending = EndingOf(text);
  uint64_t hash = table_.seed() + text.size();
  for (size_t at = 0; at + 8 < text.size(); at += 8)
    hash = InternTable::Combine(hash, Read<uint64_t>(text.data() + at));
  const auto matches = [&](uint32_t index) {
    const Entry& entry = entries_[Name(index)];
    return entry.ending == ending && entry.text.size() == text.size() && entry.is_own == is_own &&
           StartAlike(entry.text, text);
  };
  return Name(table_.Intern(InternTable::Combine(hash, ending), matches,
                            [&] { return Add({text, ending, is_own}).index(); }));
}

// Adds the entry, with a copy of its text.
[[gnu::noinline]] Name Names::Add(Entry entry) {
  constexpr size_t kChunkSize = 4096;
  constexpr size_t kUsualCount = 256;
  if (chunks_.empty() || chunks_.back().size() - used_ < entry.text.size()) {
    entries_.Reserve(kUsualCount);
    chunks_.emplace_back(std::max(kChunkSize, entry.text.size()));
    used_ = 0;
  }
  char* const copy = chunks_.back().data() + used_;
  used_ += entry.text.copy(copy, entry.text.size());
  entry.text = {copy, entry.text.size()};
  return entries_.Add(entry);
}

}  // namespace refract
