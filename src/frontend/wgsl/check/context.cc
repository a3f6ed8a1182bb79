#include "frontend/wgsl/check/context.h"

#include <utility>

#include "frontend/wgsl/check/debug_builtins.h"

namespace refract::wgsl {

Context::Context(const Ast& tree, const Safety& guards, ir::Module& output, Diagnostics& messages)
    : ast(tree),
      safety(guards),
      module(output),
      types(output.types),
      diagnostics(messages),
      rules(output, tree.IsEnabled(Extension::kWgpuInt64)),
      aliasing(tree, output.names, messages),
      module_scope(output.names.size()),
      symbols(tree.declarations.size()),
      variables(tree.variables.size()),
      predeclared(output.names.size()) {}

void Context::FailWithNote(Span span, std::string_view message, Span other, std::string note,
                           DiagnosticCode code) {
  diagnostics.Error(code, span, message);
  diagnostics.Note(other, std::move(note));
  throw CheckError();
}

Predeclared Context::PredeclaredAs(Name name) {
  std::optional<Predeclared>& meaning = predeclared[name];
  if (meaning) return *meaning;
  meaning = FindPredeclared(module.names[name]);
  if (ast.IsEnabled(Extension::kRefractDebug) && IsDebugBuiltin(module.names[name])) {
    meaning = {.kind = Predeclared::Kind::kFunction, .builtin = {CheckDebugBuiltin, ir::Op::kCall}};
  }
  return *meaning;
}

void Context::Require(Extension extension, Span span, std::string_view what) {
  if (ast.IsEnabled(extension)) return;
  const auto index = static_cast<size_t>(extension);
  Fail(DiagnosticCode::kExtensionNotEnabled, span, "'", what, "' needs '",
       index < kFirstProposal ? "enable " : "requires ", kExtensionNames[index], ";'");
}

void Context::Exclude(Stage stage, Span span, std::string_view what) {
  StageLimit& limit = symbols[current].stage_limits[static_cast<size_t>(stage)];
  if (!limit.span) limit = {span, what};
}

void Context::LimitTo(Stage stage, Span span, std::string_view what) {
  for (const Stage other : {Stage::kCompute, Stage::kVertex, Stage::kFragment}) {
    if (other != stage) Exclude(other, span, what);
  }
}

void Context::ClaimConstants(Span span) {
  auto first = pending_constants.end();
  while (first != pending_constants.begin() && first[-1].span.begin >= span.begin)
    (--first)->span = span;
  module.constant_uses.insert(module.constant_uses.end(), first, pending_constants.end());
  pending_constants.erase(first, pending_constants.end());
}

}  // namespace refract::wgsl
