// The checker walks the tree once, declarations before their uses, and emits IR as it goes. This is
// the state that its parts share.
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
#include "frontend/wgsl/limits.h"
#include "frontend/wgsl/syntax/ast.h"
#include "ir/builder.h"
#include "refract/options.h"

namespace refract::wgsl {

// Thrown once an error is reported, and caught where the statement or declaration ends.
struct CheckError {};

using OverrideId = Id<struct OverrideIdTag>;  // The number in @id.

// Something in a function that one stage cannot do.
struct StageLimit {
  Span span;
  std::string_view what;
};

// What a module-scope declaration turned out to be.
struct Symbol {
  bool is_valid = false;  // If not, its uses are abandoned without a further message.
  TypeId type;            // Of an alias or a struct.
  ir::FunctionId function;
  std::array<StageLimit, 3> stage_limits;  // By Stage; the first of each in the function itself.
};

// The least size of a buffer that suits its views.
struct ViewedBytes {
  int64_t known = 0;
  Value overridden;  // A symbolic i64, if overrides have a say.
};

struct Named {
  Operand operand;  // Has no type if the declaration was invalid.
  Span skipped_by;  // A `continue` that jumps over the declaration, to where the checker is.
  ViewedBytes viewed_bytes;  // Of a buffer parameter.
};

struct Context {
  Context(const SourceFile& source, const Ast& tree, const Safety& guards, ir::Module& output,
          Diagnostics& messages);

  template <typename... Pieces>
  [[noreturn]] void Fail(Span span, const Pieces&... pieces) {
    diagnostics.Error(span, Concat(pieces...));
    throw CheckError();
  }
  // Fails with a second place to look at.
  [[noreturn]] void FailWithNote(Span span, std::string message, Span other, std::string note);

  // Runs `check`, and says whether it got to its end.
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

  std::string_view Text(Span span) const { return TextOf(file, span); }
  std::string Quote(Name name) const { return Concat('\'', module.names[name], '\''); }
  std::string Quote(TypeId type) const { return rules.Quote(type); }

  // Whether a name in the tree is left with its predeclared meaning, and what that is.
  bool IsDeclared(const Expression& name) const {
    return name.local || module_scope.Get(name.name);
  }
  Predeclared PredeclaredAs(Name name);

  void Require(Extension extension, Span span, std::string_view what);
  // Notes that the current function cannot be part of that stage, or of any other.
  void Exclude(Stage stage, Span span, std::string_view what);
  void LimitTo(Stage stage, Span span, std::string_view what);

  Value Emit(ir::Op op, TypeId type, ir::Values operands, Span span,
             ir::Flags flags = ir::Flags::kNone) const {
    builder->SetSpan(span);
    return builder->Emit(op, type, operands, flags);
  }
  ir::Flags BoundsFlags() const {
    return safety.check_bounds ? ir::Flags::kChecked : ir::Flags::kNone;
  }

  const SourceFile& file;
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
  IdMap<ir::ConstantId, Value> conversions;             // The latest of each abstract constant.

  Budget converted_elements{kMaxConvertedElements, "converting constant arrays takes more steps"};
  Budget entry_point_uses{kMaxEntryPointUses,
                          "the entry points together use more variables, inputs and outputs"};

  DeclarationId current;
  ir::Builder* builder = nullptr;  // At module scope it fills a function that is thrown away.
  uint32_t depth = 0;              // Of the blocks, expressions and types that the checker is in.
  bool evaluating = true;          // False on the side of a constant short circuit that is skipped.
  bool dropped_code = false;  // Some code was unreachable, so the IR lacks its uses of resources.
};

}  // namespace refract::wgsl
