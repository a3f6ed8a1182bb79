#include "frontend/wgsl/frontend.h"

#include <utility>

#include "base/limits.h"
#include "frontend/wgsl/buffer_views.h"
#include "frontend/wgsl/check/checker.h"
#include "frontend/wgsl/syntax/parser.h"
#include "frontend/wgsl/uniformity/uniformity.h"

namespace refract::wgsl {

std::optional<ir::Module> Lower(const SourceFile& file, const Safety& safety,
                                Diagnostics& diagnostics) {
  if (file.text.size() > wgsl_limits::kMaxSourceBytes) {
    const uint32_t limit = file.base + wgsl_limits::kMaxSourceBytes;
    Refuse(DiagnosticCode::kLimit, {limit, limit}, "the source is longer than the limit of ",
           wgsl_limits::kMaxSourceBytes, " bytes");
  }
  const uint32_t earlier_errors = diagnostics.error_count();
  Names names;
  const Ast ast = Parser(file, Syntax::kWgsl, names, diagnostics).ParseModule();
  if (diagnostics.error_count() != earlier_errors) return std::nullopt;
  return LowerTree(ast, std::move(names), safety, diagnostics);
}

std::optional<ir::Module> LowerTree(const Ast& ast, Names names, const Safety& safety,
                                    Diagnostics& diagnostics) {
  const uint32_t earlier_errors = diagnostics.error_count();
  const auto failed = [&] { return diagnostics.error_count() != earlier_errors; };

  std::optional<ir::Module> module(std::in_place);
  module->names = std::move(names);
  CheckModule(ast, safety, *module, diagnostics);
  if (!failed()) CheckUniformity(ast, *module, diagnostics);
  if (failed()) return std::nullopt;
  LowerBufferViews(*module, BufferWord(ast.IsEnabled(Extension::kF16)), safety);
  return module;
}

bool Check(const SourceFile& file, Diagnostics& diagnostics) {
  return Lower(file, Safety(), diagnostics).has_value();
}

}  // namespace refract::wgsl
