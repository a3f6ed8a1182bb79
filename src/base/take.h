// Functions that remove a piece from the front of a text, and return it.
#pragma once

#include <string_view>

namespace refract {

inline std::string_view TakeFront(std::string_view& text, size_t count) {
  const std::string_view front = text.substr(0, count);
  text.remove_prefix(front.size());
  return front;
}

inline std::string_view TakeAll(std::string_view& text, std::string_view letters) {
  return TakeFront(text, text.find_first_not_of(letters));
}

}  // namespace refract
