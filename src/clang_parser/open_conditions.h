// Tracks which #if directives the preprocessor is inside.
#pragma once

#include <clang/Lex/Lexer.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

#include <string>
#include <vector>

namespace refract {

// Keeps one string in `open` for each #if that has not yet ended, which holds the text of its
// condition and those of its #elif directives so far. This is how we learn what an #error is about.
class OpenConditions : public clang::PPCallbacks {
 public:
  OpenConditions(const clang::Preprocessor& preprocessor, std::vector<std::string>& open)
      : preprocessor_(preprocessor), open_(open) {}

  void If(clang::SourceLocation /*directive*/, clang::SourceRange condition,
          ConditionValueKind /*value*/) override {
    open_.push_back(TextOf(condition));
  }
  void Ifdef(clang::SourceLocation /*directive*/, const clang::Token& name,
             const clang::MacroDefinition& /*macro*/) override {
    open_.push_back(TextOf(name.getLocation()));
  }
  void Ifndef(clang::SourceLocation directive, const clang::Token& name,
              const clang::MacroDefinition& macro) override {
    Ifdef(directive, name, macro);
  }
  void Elif(clang::SourceLocation /*directive*/, clang::SourceRange condition,
            ConditionValueKind /*value*/, clang::SourceLocation /*opening*/) override {
    if (!open_.empty()) open_.back() += ' ' + TextOf(condition);
  }
  // Clang does not report a malformed #ifdef, but does report its #endif.
  void Endif(clang::SourceLocation /*directive*/, clang::SourceLocation /*opening*/) override {
    if (!open_.empty()) open_.pop_back();
  }

 private:
  std::string TextOf(clang::SourceRange range) const {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    return clang::Lexer::getSourceText(sources.getExpansionRange(range), sources,
                                       preprocessor_.getLangOpts())
        .str();
  }

  const clang::Preprocessor& preprocessor_;
  std::vector<std::string>& open_;
};

}  // namespace refract
