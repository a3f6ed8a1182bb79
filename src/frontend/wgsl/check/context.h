// The checker walks the tree once, visiting declarations before their uses, and emits IR as it
// goes. This header has the state that its parts share.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/budget.h"
#include "base/concat.h"
#include "base/diagnostics.h"
#include "frontend/wgsl/check/aliasing.h"
#include "frontend/wgsl/check/operand.h"
#include "frontend/wgsl/check/predeclared.h"
#include "frontend/wgsl/check/type_rules.h"
#include "frontend/wgsl/syntax/ast.h"
#include "ir/builder.h"
#include "refract/options.h"

namespace refract::wgsl {

using DiagnosticCode::kConstantEvaluation, DiagnosticCode::kInvalidProgram, DiagnosticCode::kLimit,
    DiagnosticCode::kTypeMismatch, DiagnosticCode::kUnresolvedName;

// Thrown after an error is reported, to abandon the current statement or declaration.
struct CheckError {};

using OverrideId = Id<struct OverrideIdTag>;  // The number in @id.

// A construct in a function that some stage forbids, such as `discard` in a compute shader.
struct StageLimit {
  Span span;
  std::string_view what;
};

// The result of checking a module-scope declaration.
struct Symbol {
  bool is_valid = false;  // If false, code that uses it is skipped without further errors.
  TypeId type;            // For an alias or a struct.
  ir::FunctionId function;
  // For each Stage, the first construct directly in this function that the stage forbids.
  std::array<StageLimit, 3> stage_limits;
};

// The smallest size that a buffer must have for all the views that are made of it.
struct ViewedBytes {
  int64_t known = 0;
  Value overridden;  // A symbolic i64, if the size depends on overrides.
};

struct Named {
  Operand operand;  // Has no type if the declaration was invalid.
  // If set, the checker is in a `continuing` block, and this `continue` jumps over the declaration.
  Span skipped_by;
  ViewedBytes viewed_bytes;  // For a buffer parameter.
};

struct Context {
  Context(const Ast& tree, const Safety& guards, ir::Module& output, Diagnostics& messages);

  // Reports an error, and throws a CheckError. Without a code, it is a kInvalidProgram.
  [[noreturn]] void Fail(DiagnosticCode code, Span span, const auto&... pieces) {
    diagnostics.Error(code, span, pieces...);
    throw CheckError();
  }
  [[noreturn]] void Fail(Span span, const auto&... pieces) {
    Fail(kInvalidProgram, span, pieces...);
  }
  // Like refract::RequireWithin, but abandons only the current statement or declaration.
  void RequireWithin(uint64_t amount, uint64_t limit, std::string_view excess, Span span) {
    if (amount > limit) Fail(kLimit, span, LimitMessage(excess, limit));
  }
  // Fails with an error and a note that points at a second location.
  [[noreturn]] void FailWithNote(Span span, std::string_view message, Span other, std::string note,
                                 DiagnosticCode code = kInvalidProgram);

  // Runs `check`, and returns false if it failed with a CheckError.
  template <typename Check>
  bool Attempt(Check check) {
    const ir::Builder::Position position = builder->position();
    try {
      check();
      return true;
    } catch (const CheckError&) {
      builder->MoveTo(position);
      return false;
    }
  }

  std::string_view Text(Span span) const { return ast.Text(span); }
  std::string Quote(Name name) const { return Concat('\'', module.names[name], '\''); }
  std::string Quote(TypeId type) const { return rules.Quote(type); }

  // IsDeclared says whether the program declares the name. If it does not, PredeclaredAs gives the
  // meaning that WGSL predeclares for it.
  bool IsDeclared(const Expression& name) const {
    return name.local || module_scope.Get(name.name);
  }
  Predeclared PredeclaredAs(Name name);

  void Require(Extension extension, Span span, std::string_view what);
  // Exclude records that the current function cannot run in `stage`. LimitTo records that it can
  // run only in `stage`.
  void Exclude(Stage stage, Span span, std::string_view what);
  void LimitTo(Stage stage, Span span, std::string_view what);

  // Records that the instruction at `span` takes the pending constants that were named from the
  // start of that span on.
  void ClaimConstants(Span span);
  Value Emit(ir::Op op, TypeId type, ir::Values operands, Span span,
             ir::Flags flags = ir::Flags::kNone) {
    if (!pending_constants.empty()) ClaimConstants(span);
    builder->SetSpan(span);
    return builder->Emit(op, type, operands, flags);
  }
  ir::Flags BoundsFlags() const {
    return safety.check_bounds ? ir::Flags::kChecked : ir::Flags::kNone;
  }

  const Ast& ast;
  const Safety& safety;
  ir::Module& module;
  ir::Types& types;
  Diagnostics& diagnostics;
  TypeRules rules;
  AliasAnalysis aliasing;

  IdMap<Name, DeclarationId> module_scope;
  IdMap<DeclarationId, Symbol> symbols;
  IdMap<VariableId, Named> variables;
  IdMap<OverrideId, Span> override_ids;
  IdMap<Name, std::optional<Predeclared>> predeclared;  // Filled as names are looked up.
  IdMap<ir::ConstantId, Value> conversions;             // Each constant's latest conversion.

  Budget converted_elements{wgsl_limits::kMaxConvertedElements,
                            "converting constant arrays takes more steps"};
  Budget entry_point_uses{wgsl_limits::kMaxEntryPointUses,
                          "the entry points together use more variables, inputs and outputs"};

  // The module-scope constants that this statement has named, and no instruction has taken yet.
  std::vector<ir::ConstantUse> pending_constants;

  DeclarationId current;
  ir::Builder* builder = nullptr;  // At module scope, this emits into a scratch function.
  uint32_t depth = 0;  // How many blocks, expressions and types enclose the current one.
  // False in an operand that a constant && or || skips, where evaluation errors are not reported.
  bool evaluating = true;
  // Unreachable code was dropped, so the IR may lack some uses of resources.
  bool dropped_code = false;
};

}  // namespace refract::wgsl
