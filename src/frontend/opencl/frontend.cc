#include "frontend/opencl/frontend.h"

#include <algorithm>
#include <deque>

#include "frontend/clang/translation_unit.h"
#include "frontend/opencl/build_options.h"
#include "frontend/opencl/program.h"

namespace refract {

EmbeddedFiles OpenClHeaders();

namespace opencl {

Status Check(const Source& source, const Options& options, Diagnostics& diagnostics) {
  const std::optional<BuildOptions> build = ParseBuildOptions(options, diagnostics);
  if (!build) return Status::kInvalidOptions;
  return TranslationUnit({source, build->clang_arguments, OpenClHeaders()}, diagnostics).status();
}

Status Lower(std::span<const Source> sources, const Options& options,
             opencl_library::Archive archive, Diagnostics& diagnostics, ir::Module& out,
             std::vector<std::string>& included_files) {
  const std::optional<BuildOptions> build = ParseBuildOptions(options, diagnostics);
  if (!build) return Status::kInvalidOptions;

  std::deque<TranslationUnit> units;
  for (const Source& source : sources) {
    const TranslationUnit& unit = units.emplace_back(
        ClangInvocation{source, build->clang_arguments, OpenClHeaders()}, diagnostics);
    if (unit.status() == Status::kInvalidOptions) return Status::kInvalidOptions;
    if (unit.status() != Status::kOk) continue;
    for (std::string& file : unit.IncludedFiles()) {
      if (std::ranges::count(included_files, file) == 0) included_files.push_back(std::move(file));
    }
  }
  if (diagnostics.has_errors()) return Status::kRejected;

  const Linker linker(units, diagnostics);
  Program(linker, *build, archive, out).Lower(diagnostics);
  return diagnostics.has_errors() ? Status::kRejected : Status::kOk;
}

}  // namespace opencl
}  // namespace refract
