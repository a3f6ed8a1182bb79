#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace refract {

// Finds a word in a list, by a hash table that is made at compile time.
template <size_t kCount>
class WordIndex {
 public:
  // The list must outlive the index. An empty word in the list is never found.
  constexpr explicit WordIndex(const std::array<std::string_view, kCount>& words) : words_(words) {
    for (size_t index = 0; index < kCount; ++index) {
      if (words[index].empty()) continue;
      size_t at = Home(words[index]);
      while (slots_[at] != 0) at = (at + 1) % kSlots;
      slots_[at] = static_cast<uint16_t>(index + 1);
    }
  }

  // Returns the word's first position in the list.
  constexpr std::optional<size_t> Find(std::string_view word) const {
    if (word.empty()) return std::nullopt;
    for (size_t at = Home(word); slots_[at] != 0; at = (at + 1) % kSlots) {
      if (words_[slots_[at] - 1] == word) return slots_[at] - 1;
    }
    return std::nullopt;
  }

 private:
  // Most lookups are for absent words, and in a sparse table those usually hit an empty slot at
  // once.
  static constexpr size_t kSlots = std::bit_ceil(8 * kCount);

  static constexpr size_t Home(std::string_view word) {
    size_t hash = word.size();
    for (const char c :
         {word.front(), word[word.size() / 2], word[word.size() * 2 / 3], word.back()})
      hash = (hash * 33) + static_cast<unsigned char>(c);
    return hash % kSlots;
  }

  const std::array<std::string_view, kCount>& words_;
  std::array<uint16_t, kSlots> slots_{};  // A word's position plus 1, or 0 for an empty slot.
};

// Extracts one string member from every row of a table, to build a WordIndex from.
template <typename Row, size_t kCount>
constexpr auto ColumnOf(const std::array<Row, kCount>& rows, std::string_view Row::* word) {
  std::array<std::string_view, kCount> words;
  for (size_t index = 0; index < kCount; ++index) words[index] = rows[index].*word;
  return words;
}

}  // namespace refract
