#include "frontend/wgsl/frontend.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "frontend/wgsl/binding_arrays.h"
#include "frontend/wgsl/buffer_views.h"
#include "frontend/wgsl/check/checker.h"
#include "frontend/wgsl/suggestion.h"
#include "frontend/wgsl/syntax/parser.h"
#include "frontend/wgsl/uniformity/uniformity.h"

namespace refract::wgsl {
namespace {

void ChooseExtensions(std::span<const ExtensionChoice> choices, Ast& ast,
                      Diagnostics& diagnostics) {
  for (const auto& [name, is_on] : choices) {
    const size_t index = std::ranges::find(kExtensionNames, name) - kExtensionNames.begin();
    if (index == kExtensionNames.size()) {
      Refuse(DiagnosticCode::kInvalidOptions, {}, UnknownWord("extension", name, kExtensionNames));
    }
    ast.enabled[index] = is_on;
    if (is_on && static_cast<Extension>(index) == Extension::kSubgroupMatrix)
      ast.enabled[static_cast<size_t>(Extension::kSubgroups)] = true;
  }
  for (size_t index = 0; index < kExtensionNames.size(); ++index) {
    if (ast.enabled[index] || !ast.requests[index]) continue;
    diagnostics.Error(DiagnosticCode::kExtensionNotEnabled, ast.requests[index], "the extension '",
                      kExtensionNames[index], "' is turned off");
  }
}

}  // namespace

std::optional<ir::Module> Lower(const SourceFile& file, const Options& options,
                                Diagnostics& diagnostics) {
  if (file.text.size() > wgsl_limits::kMaxSourceBytes) {
    const uint32_t limit = file.base + wgsl_limits::kMaxSourceBytes;
    Refuse(DiagnosticCode::kLimit, {limit, limit}, "the source is longer than the limit of ",
           wgsl_limits::kMaxSourceBytes, " bytes");
  }
  const uint32_t earlier_errors = diagnostics.error_count();
  Names names;
  Ast ast = Parser(file, Syntax::kWgsl, names, diagnostics).ParseModule();
  if (diagnostics.error_count() != earlier_errors) return std::nullopt;
  return LowerTree(std::move(ast), std::move(names), options, diagnostics);
}

std::optional<ir::Module> LowerTree(Ast ast, Names names, const Options& options,
                                    Diagnostics& diagnostics) {
  const uint32_t earlier_errors = diagnostics.error_count();
  const auto failed = [&] { return diagnostics.error_count() != earlier_errors; };

  ChooseExtensions(options.extensions, ast, diagnostics);
  if (failed()) return std::nullopt;

  std::optional<ir::Module> module(std::in_place);
  module->names = std::move(names);
  CheckModule(ast, options.safety, *module, diagnostics);
  if (!failed()) CheckUniformity(ast, *module, diagnostics);
  if (failed()) return std::nullopt;
  LowerBufferViews(*module, BufferWord(ast.IsEnabled(Extension::kF16)), options.safety);
  LowerBindingArrays(*module, options.binding_array_sizes, options.safety);
  return module;
}

}  // namespace refract::wgsl
