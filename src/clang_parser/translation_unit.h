// Runs Clang's parser on text in memory. This header needs none of Clang's.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/embedded_file.h"
#include "clang_parser/header.h"
#include "refract/compiler.h"

namespace clang {
class ASTContext;
class FrontendAction;
class SourceRange;
}  // namespace clang

namespace refract {

struct ClangInvocation {
  Source source;
  std::vector<std::string> arguments;       // As `clang -cc1` takes them, without the input file.
  EmbeddedFiles system_headers;             // What #include <...> finds, besides the -I folders.
  clang::FrontendAction* action = nullptr;  // Replaces the plain parse. It must outlive the unit.
  // Other headers come from the first of these that is set, or else from the disk.
  const std::vector<Header>* stored_headers = nullptr;
  FileReader read_file;
};

// A parsed source. Clang cannot be unwound, so no code of ours that might throw runs inside it:
// the constructor parses to the end, and only then reports to `diagnostics`.
class TranslationUnit {
 public:
  TranslationUnit(const ClangInvocation& invocation, Diagnostics& diagnostics);
  ~TranslationUnit();

  // kOk, kRejected or kInvalidOptions.
  Status status() const { return status_; }
  // What it read, less the system headers.
  const std::vector<Header>& headers() const { return headers_; }

  // The rest is for a unit whose status is kOk.

  clang::ASTContext& context() const;
  // Where a range of tokens was written; a macro's body counts as written where it is used. The
  // first span in a file adds that file to the SourceSet.
  Span SpanOf(clang::SourceRange range);

 private:
  struct State;

  Status Parse(const ClangInvocation& invocation);

  SourceSet& sources_;
  std::vector<Header> headers_;
  std::unique_ptr<State> state_;
  Status status_ = Status::kOk;
};

}  // namespace refract
