#pragma once

#include <clang/Lex/PPCallbacks.h>

#include <cstdint>

#include "clang_parser/guards/brake.h"

namespace clang {
class MacroInfo;
class Preprocessor;
}  // namespace clang

namespace refract {

// Limits the work of includes, macro expansions and #if conditions, before Clang does that work.
class PreprocessorGuard : public clang::PPCallbacks {
 public:
  PreprocessorGuard(clang::Preprocessor& preprocessor, Brake& brake)
      : preprocessor_(preprocessor), brake_(brake) {}

  // Call this with each token that the preprocessor consumes itself, in a directive or in a macro's
  // argument.
  void Watch(clang::Token& token);

  void FileChanged(clang::SourceLocation place, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID previous) override;
  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                    clang::SourceRange range, const clang::MacroArgs* arguments) override;
  void PragmaDirective(clang::SourceLocation /*place*/,
                       clang::PragmaIntroducerKind /*introducer*/) override {
    pragma_ = Pragma::kAtStart;
  }

 private:
  // Where the next token is in a pragma.
  enum class Pragma : uint8_t { kNone, kAtStart, kAfterClang };

  void CountFile(clang::FileID file);
  void MeasureWords(llvm::StringRef text, clang::SourceLocation start);
  void CheckPragma(clang::Token& token);
  void ChargeForBody(const clang::MacroInfo& macro, clang::MacroArgs* arguments,
                     clang::SourceLocation use);
  void Charge(uint64_t tokens, clang::SourceLocation place);

  clang::Preprocessor& preprocessor_;
  Brake& brake_;
  Pragma pragma_ = Pragma::kNone;
  uint64_t source_bytes_ = 0;
  uint64_t includes_ = 0;
  uint64_t macro_tokens_ = 0;
  uint64_t argument_depth_ = 0;
  uint64_t condition_tokens_ = 0;
};

}  // namespace refract
