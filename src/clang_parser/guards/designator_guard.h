// For `int a[] = {[1 << 28] = 1}` Clang makes a node with a pointer for every element, and it has
// no hook between evaluating the index and doing so. So each index is rewritten, to an expression
// of the same value that also declares it under a name which can be looked up in time:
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

// Bounds the elements that the designators of a unit of C skip or repeat.
class DesignatorGuard {
 public:
  DesignatorGuard(clang::Preprocessor& preprocessor, Brake& brake)
      : preprocessor_(preprocessor), brake_(brake) {}

  // Takes each token on its way to the parser, once `nesting` has.
  void Watch(clang::Token& token, const Nesting& nesting, clang::IdentifierResolver& names);

 private:
  enum class Part : uint8_t { kDesignators, kMember, kIndex, kValue };

  // An initializer list, and how far its current element has been read.
  struct List {
    size_t depth;
    uint64_t id;
    uint64_t copies;  // That the ranges round the list make of it.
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
  std::unordered_map<uint64_t, uint64_t> lengths_;  // That arrays have reached, by their path.
  uint64_t next_id_ = 0;
  uint64_t elements_ = 0;
};

}  // namespace refract
