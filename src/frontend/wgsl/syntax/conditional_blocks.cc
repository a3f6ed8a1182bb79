// A block of statements with a condition, `@if(A) { let x = 1; }`, is a scope in WESL's
// specification. It is none in the linker wesl-rs, and Bevy's shaders use `x` after such a block.
// We serve both: the variable lingers, and is found by a later name that would otherwise be an
// error.
#include "base/concat.h"
#include "frontend/wgsl/syntax/parser.h"

namespace refract::wgsl {

// The condition's own tokens are erased before linking, so the brace gets a name to show it.
void Parser::MarkConditionalBlock() { token_->name = names_.Intern("if"); }

// Returns the block's first statement. The statements join the list round the block, so that the
// checker sees which of its variables a `continue` skips.
StatementId Parser::ParseConditionalBlock() {
  const StatementId block = ParseBlock();
  for (StatementId id = ast_[block].body; id; id = ast_[id].next) {
    const VariableId variable = ast_[id].variable;
    if (variable) lingering_.Declare(ast_[variable].name, variable);
  }
  return ast_[block].body;
}

// Returns the local variable, if any, that the name which was just consumed means. `local` is the
// one that is in scope.
VariableId Parser::FindLingering(const Token& use, VariableId local) {
  const VariableId lingering = lingering_.Find(use.name);
  const bool may_be_variable = !At(TokenKind::kLeftParen) && !At(TokenKind::kTemplateStart);
  if (!lingering || !may_be_variable || (local && local.index() > lingering.index())) return local;
  if (!local && !module_scope_->Binds(use.name)) return lingering;
  diagnostics_.Add(Severity::kWarning, DiagnosticCode::kInvalidProgram, use.span,
                   Concat("this is the outer '", names_[use.name],
                          "', but some linkers take the one in the conditional block; rename one"));
  diagnostics_.Note(ast_[lingering].span, "the block declares it here");
  return local;
}

}  // namespace refract::wgsl
