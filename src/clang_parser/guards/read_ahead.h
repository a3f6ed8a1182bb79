// Preprocessing a token is cheap, but parsing it can be arbitrarily slow. So once a macro's
// expansion or the whole source has grown long, we preprocess the rest of it into a buffer, and
// then replay the buffer to the parser. A macro that expands without end therefore reaches the
// token limit quickly, however slow its output would be to parse.
#pragma once

#include <clang/Lex/Preprocessor.h>

#include <cstdint>
#include <vector>

#include "base/limits.h"
#include "clang_parser/guards/brake.h"

namespace refract {

class ReadAhead {
 public:
  ReadAhead(clang::Preprocessor& preprocessor, const Brake& brake)
      : preprocessor_(preprocessor), brake_(brake) {}

  // Call this with each token before the parser sees it.
  void Watch(const clang::Token& token) {
    expansion_length_ = IsFromFile(token) ? 0 : expansion_length_ + 1;
    if (preprocessor_.getTokenCount() <= replay_end_ || preprocessor_.isBacktrackEnabled() ||
        IsEnd(token)) {
      return;
    }
    if (source_length() > clang_limits::kLongSource) {
      ReadUntil(IsEnd);
    } else if (expansion_length_ > clang_limits::kLongExpansion) {
      ReadUntil(IsFromFile);
    }
  }

  // Whether tokens are going into the buffer. The guards will see them again during the replay.
  bool is_reading() const { return is_reading_; }
  // The number of tokens that the preprocessor has produced. A replayed token counts only once.
  uint64_t source_length() const { return preprocessor_.getTokenCount() - counted_twice_; }

 private:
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
  // The preprocessor replays this buffer in place until its token count reaches `replay_end_`.
  std::vector<clang::Token> tokens_;
  uint64_t replay_end_ = 0;
  uint64_t counted_twice_ = 0;
  uint64_t expansion_length_ = 0;
  bool is_reading_ = false;
};

}  // namespace refract
