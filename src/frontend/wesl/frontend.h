// The WESL front end, which links modules into one tree of WGSL and hands it to WGSL's checker.
//
//   packages.h  finds the folder of each package, with manifest.h for wesl.toml
//   library.h   reads each module once, and keeps its outline
//   scope.h     applies one variant's conditions to an outline
//   resolver.h  follows imports and paths to declarations
//   linker.h    parses the declarations that the source leads to, and names them apart
//
// These functions throw a Refusal if the input exceeds a limit, or if wesl.toml is wrong.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "refract/compiler.h"

namespace refract::wesl {

class Library;

struct Lowered {
  std::optional<ir::Module> module;  // Absent if there are errors.
  std::vector<std::string> files_read;
};

// Reads just the modules that the options' variant needs.
Lowered Lower(const Source& source, const Options& options, Diagnostics& diagnostics);

// A source with the modules of all its variants, each read and parsed once. Threads may share it.
class Variants {
 public:
  // Returns nothing if the syntax of the source itself is wrong. The files stay in the diagnostics'
  // SourceSet, which must outlive the result.
  static std::optional<Variants> Read(const Source& source, const Options& options,
                                      Diagnostics& diagnostics);

  // Adds the options' definitions to those that Read was given, and reads no file. The diagnostics'
  // SourceSet must be a copy of the one that Read filled.
  std::optional<ir::Module> Lower(const Options& options, Diagnostics& diagnostics) const;

  const std::vector<std::string>& files_read() const;

 private:
  Variants(std::shared_ptr<const Library> library, WeslOptions options)
      : library_(std::move(library)), options_(std::move(options)) {}

  std::shared_ptr<const Library> library_;
  WeslOptions options_;
};

}  // namespace refract::wesl
