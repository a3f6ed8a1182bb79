// For `int a[] = {[1 << 28] = 1}` Clang allocates a pointer for every element, and it offers no
// hook between evaluating the index and allocating. So we rewrite each index to an expression that
// has the same value and also declares an enumerator. We can then look up the enumerator's value,
// and stop the parse, before Clang allocates:
//
//   [INDEX]   becomes   [!sizeof(enum { NAME = INDEX }) + NAME]
#pragma once

#include <clang/Lex/Token.h>

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "clang_parser/guards/brake.h"
#include "clang_parser/guards/nesting.h"

namespace clang {
class IdentifierResolver;
class Preprocessor;
}  // namespace clang

namespace refract {

// Limits how many array elements the designators in one unit skip or repeat.
class DesignatorGuard {
 public:
  DesignatorGuard(clang::Preprocessor& preprocessor, Brake& brake)
      : preprocessor_(preprocessor), brake_(brake) {}

  // Call this with each token after `nesting` has seen it, and before the parser does.
  void Watch(clang::Token& token, const Nesting& nesting, clang::IdentifierResolver& names);

 private:
  enum class Part : uint8_t { kDesignators, kMember, kIndex, kValue };

  // An initializer list, and how far its current element has been read.
  struct List {
    size_t depth;
    uint64_t id;
    uint64_t copies;  // How often the enclosing range designators, like [0 ... 9], repeat the list.
    Part part = Part::kDesignators;
    uint64_t path = id;  // A hash of the designators so far.
    uint64_t element_copies = copies;
    clang::IdentifierInfo* range_start = nullptr;
    clang::IdentifierInfo* index = nullptr;
  };

  void ReadElement(clang::Token& token, size_t depth, List& list);
  void BeginIndex(const clang::Token& before, List& list);
  void EndIndex(clang::Token& after, const List& list);
  void CountIndex(List& list, clang::IdentifierResolver& names, clang::SourceLocation place);
  void Count(uint64_t elements, clang::SourceLocation place);
  clang::Token Make(clang::tok::TokenKind kind, const clang::Token& model, const List& list) const;
  void Insert(llvm::ArrayRef<clang::Token> tokens);

  clang::Preprocessor& preprocessor_;
  Brake& brake_;
  std::vector<List> lists_;
  std::unordered_map<uint64_t, uint64_t> lengths_;  // Each array's length so far, by its `path`.
  uint64_t next_id_ = 0;
  uint64_t elements_ = 0;
};

}  // namespace refract
