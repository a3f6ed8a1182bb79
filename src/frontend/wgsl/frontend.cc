#include "frontend/wgsl/frontend.h"

#include <algorithm>

#include "base/concat.h"
#include "frontend/wgsl/buffer_views.h"
#include "frontend/wgsl/check/checker.h"
#include "frontend/wgsl/limits.h"
#include "frontend/wgsl/syntax/parser.h"
#include "frontend/wgsl/uniformity/uniformity.h"

namespace refract::wgsl {
namespace {

Ast Parse(const SourceFile& file, Names& names, Diagnostics& diagnostics,
          std::span<const std::string> flags) {
  if (file.text.size() > kMaxSourceBytes) {
    const uint32_t limit = file.base + kMaxSourceBytes;
    Refuse({limit, limit},
           Concat("the source is longer than the limit of ", kMaxSourceBytes, " bytes"));
  }
  Parser parser(file, names, diagnostics);
  if (std::ranges::count(flags, "-Werror") != 0) parser.TreatWarningsAs(FilterSeverity::kError);
  if (std::ranges::count(flags, "-w") != 0) parser.TreatWarningsAs(FilterSeverity::kOff);
  return parser.ParseModule();
}

}  // namespace

std::optional<ir::Module> Lower(const SourceFile& file, const Safety& safety,
                                Diagnostics& diagnostics, std::span<const std::string> flags) {
  const uint32_t earlier_errors = diagnostics.error_count();
  const auto failed = [&] { return diagnostics.error_count() != earlier_errors; };

  std::optional<ir::Module> module(std::in_place);
  const Ast ast = Parse(file, module->names, diagnostics, flags);
  if (!failed()) CheckModule(file, ast, safety, *module, diagnostics);
  if (!failed()) CheckUniformity(file, ast, *module, diagnostics);
  if (failed()) return std::nullopt;
  LowerBufferViews(*module, BufferWord(ast.IsEnabled(Extension::kF16)), safety);
  return module;
}

bool Check(const SourceFile& file, Diagnostics& diagnostics, std::span<const std::string> flags) {
  return Lower(file, Safety(), diagnostics, flags).has_value();
}

}  // namespace refract::wgsl
