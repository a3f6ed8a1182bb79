// Preprocessing a token costs little, but parsing it may cost any amount. So once a macro's
// expansion or the whole source has grown long, the rest of it is preprocessed before it is parsed.
// A runaway then meets its limit in the same short time, whatever it repeats.
#pragma once

#include <clang/Lex/Preprocessor.h>

#include <cstdint>
#include <vector>

#include "clang_parser/guards/brake.h"

namespace refract {

class ReadAhead {
 public:
  ReadAhead(clang::Preprocessor& preprocessor, const Brake& brake)
      : preprocessor_(preprocessor), brake_(brake) {}

  // Takes each token on its way to the parser.
  void Watch(const clang::Token& token) {
    expansion_length_ = IsFromFile(token) ? 0 : expansion_length_ + 1;
    if (preprocessor_.getTokenCount() <= replay_end_ || preprocessor_.isBacktrackEnabled() ||
        IsEnd(token)) {
      return;
    }
    if (source_length() > kLongSource) {
      ReadUntil(IsEnd);
    } else if (expansion_length_ > kLongExpansion) {
      ReadUntil(IsFromFile);
    }
  }

  // While this holds, what leaves the preprocessor is not yet for the parser. It will leave again.
  bool is_reading() const { return is_reading_; }
  // In tokens, up to the one that left last.
  uint64_t source_length() const { return preprocessor_.getTokenCount() - counted_twice_; }

 private:
  static constexpr uint64_t kLongExpansion = 1024;
  static constexpr uint64_t kLongSource = uint64_t{1} << 18;

  static bool IsEnd(const clang::Token& token) { return token.is(clang::tok::eof); }
  static bool IsFromFile(const clang::Token& token) {
    return !token.isAnnotation() && !token.getLocation().isMacroID();
  }

  void ReadUntil(bool (*is_last)(const clang::Token&)) {
    const uint64_t before = preprocessor_.getTokenCount();
    is_reading_ = true;
    tokens_.clear();
    do {
      preprocessor_.Lex(tokens_.emplace_back());
    } while (!is_last(tokens_.back()) && !brake_.is_on());
    is_reading_ = false;

    const uint64_t count = preprocessor_.getTokenCount() - before;
    counted_twice_ += count;
    replay_end_ = preprocessor_.getTokenCount() + count;
    preprocessor_.EnterTokenStream(tokens_, /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
  }

  clang::Preprocessor& preprocessor_;
  const Brake& brake_;
  // The preprocessor refers to them until it counts replay_end_.
  std::vector<clang::Token> tokens_;
  uint64_t replay_end_ = 0;
  uint64_t counted_twice_ = 0;
  uint64_t expansion_length_ = 0;
  bool is_reading_ = false;
};

}  // namespace refract
