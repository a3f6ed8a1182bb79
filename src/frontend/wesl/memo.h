#pragma once

#include <exception>
#include <map>
#include <variant>

#include "base/error.h"

namespace refract::wesl {

// Remembers the answer to each question, even if it was a Refusal. A Program asks all its questions
// while it can still read files, and a variant later gets the same answers.
template <typename Key, typename Value>
class Memo {
 public:
  template <typename Compute>
  Value Get(const Key& key, Compute compute) {
    auto found = answers_.find(key);
    if (found == answers_.end()) {
      try {
        found = answers_.emplace(key, compute()).first;
      } catch (const Refusal&) {
        found = answers_.emplace(key, std::current_exception()).first;
      }
    }
    if (const auto* refusal = std::get_if<std::exception_ptr>(&found->second)) {
      std::rethrow_exception(*refusal);
    }
    return std::get<Value>(found->second);
  }

 private:
  std::map<Key, std::variant<Value, std::exception_ptr>> answers_;
};

}  // namespace refract::wesl
