#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/names.h"
#include "frontend/wesl/memo.h"
#include "frontend/wesl/packages.h"
#include "frontend/wgsl/syntax/outline.h"
#include "refract/compiler.h"

namespace refract::wesl {

// The module whose declarations are the host's definitions.
inline constexpr std::string_view kConstantsModule = "constants";

// A module that has been read and parsed. It never changes, so variants and threads share it.
struct Module {
  std::optional<ModulePath> path;  // A definition has none.
  const SourceFile* file = nullptr;
  std::optional<wgsl::Outline> outline;  // Absent if the syntax is wrong.
};

// A source and the modules that it has asked for so far, each read and parsed once. A copy shares
// the modules, and needs a copy of the SourceSet. The original SourceSet must outlive both.
class Library {
 public:
  Library(const Source& source, const Options& options, SourceSet& sources);

  // Finds the module that `from` means by a path such as "super::lights". Throws a Refusal if there
  // is none.
  const Module& Find(const Module& from, std::string_view path, SourceSet& sources);
  // Returns a module that declares just this constant.
  const Module& Define(const WeslDefinition& definition, SourceSet& sources);
  // Reads every module that some conditions could ask for, and reads no file after that.
  void ReadEveryVariant(SourceSet& sources);
  // For a module that has no outline.
  void ReportSyntaxErrors(const Module& module, Diagnostics& diagnostics);

  const Module& root() const { return *modules_.front(); }
  bool HasManifest(const Module& module) const {
    return module.path && packages_.HasManifest(module.path->package);
  }
  const std::vector<std::string>& files_read() const { return packages_.files().paths_read(); }
  Names& names() { return names_; }

 private:
  const Module& Parse(std::optional<ModulePath> path, const SourceFile& file, SourceSet& sources);

  Names names_;
  Packages packages_;
  std::vector<std::shared_ptr<const Module>> modules_;
  Memo<ModulePath, const Module*> by_path_;
};

// For "a::b::c" these give "a" and "a::b" and "c". A path of one name has no module.
std::string_view FirstNameOf(std::string_view path);
std::string_view ModuleOf(std::string_view path);
std::string_view LastNameOf(std::string_view path);

}  // namespace refract::wesl
