// This folder runs Clang's parser for the OpenCL C front end and the MSL check. Start here, where
// one source is parsed in memory. guards/README.md explains how the parse is kept within limits.
//
// Runs Clang's parser on text in memory. This header includes none of Clang's headers.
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
  // The user's headers come from `stored_headers` if it is set, otherwise from `read_file` if that
  // is set, and otherwise from the disk.
  const std::vector<Header>* stored_headers = nullptr;
  FileReader read_file;
  Warnings warnings = Warnings::kOn;
  // What `arguments` offer. Using anything else is reported as a missing feature.
  FeatureSet features = FeatureSet::All();
};

// A parsed source. An exception must not pass through Clang's frames, and `diagnostics` can throw.
// The constructor therefore collects Clang's messages, and reports them only after the parse.
class TranslationUnit {
 public:
  TranslationUnit(const ClangInvocation& invocation, Diagnostics& diagnostics);
  ~TranslationUnit();

  // kOk, kRejected or kInvalidOptions.
  Status status() const { return status_; }
  // The headers that the source included, without the system headers.
  const std::vector<Header>& headers() const { return headers_; }

  // The functions below need a unit whose status is kOk.

  clang::ASTContext& context() const;
  // Converts a range of Clang's tokens to a Span. A token from a macro's body is located where the
  // macro is used. The first span in a file adds that file to the SourceSet.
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
