#include "frontend/wesl/frontend.h"

#include <utility>

#include "frontend/wesl/library.h"
#include "frontend/wesl/linker.h"
#include "frontend/wgsl/frontend.h"

namespace refract::wesl {
namespace {

// The module takes the library's names.
std::optional<ir::Module> LinkAndLower(Library& library, const WeslOptions& variant,
                                       const Options& options, Diagnostics& diagnostics) {
  const uint32_t earlier_errors = diagnostics.error_count();
  wgsl::Ast ast = Link(library, variant, diagnostics);
  if (diagnostics.error_count() != earlier_errors) return std::nullopt;
  return wgsl::LowerTree(std::move(ast), std::move(library.names()), options, diagnostics);
}

}  // namespace

Lowered Lower(const Source& source, const Options& options, Diagnostics& diagnostics) {
  Library library(source, options, diagnostics.sources());
  return {LinkAndLower(library, options.wesl, options, diagnostics), library.files_read()};
}

std::optional<Variants> Variants::Read(const Source& source, const Options& options,
                                       Diagnostics& diagnostics) {
  const auto library = std::make_shared<Library>(source, options, diagnostics.sources());
  if (!library->root().outline) {
    library->ReportSyntaxErrors(library->root(), diagnostics);
    return std::nullopt;
  }
  library->ReadEveryVariant(diagnostics.sources());
  return Variants(library, options.wesl);
}

std::optional<ir::Module> Variants::Lower(const Options& options, Diagnostics& diagnostics) const {
  WeslOptions both = options_;
  both.definitions.insert(both.definitions.end(), options.wesl.definitions.begin(),
                          options.wesl.definitions.end());
  both.require_conditions |= options.wesl.require_conditions;
  Library copy = *library_;
  return LinkAndLower(copy, both, options, diagnostics);
}

const std::vector<std::string>& Variants::files_read() const { return library_->files_read(); }

}  // namespace refract::wesl
