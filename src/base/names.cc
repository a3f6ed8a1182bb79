#include "base/names.h"

#include <algorithm>
#include <functional>

namespace refract {

Names::Names(const Names& other) : table_(other.table_) {
  texts_.reserve(other.texts_.size());
  for (const std::string_view text : other.texts_) texts_.push_back(Store(text));
}

Name Names::Intern(std::string_view text) {
  return Name(table_.Intern(
      std::hash<std::string_view>()(text), [&](uint32_t index) { return texts_[index] == text; },
      [&] {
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
