// WGSL's alias analysis. It is an error for a function to reach one variable in two ways, and to
// write through either: for example, `f(&x, &x)` where f writes through a parameter.
#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "base/names.h"
#include "base/reachable_labels.h"
#include "frontend/wgsl/check/operand.h"
#include "frontend/wgsl/syntax/ast.h"

namespace refract::wgsl {

enum Usage : uint8_t { kUnused = 0, kReads = 1, kWrites = 2, kReadsAndWrites = 3 };

class AliasAnalysis {
 public:
  AliasAnalysis(const Ast& ast, const Names& names, Diagnostics& diagnostics)
      : ast_(ast), names_(names), diagnostics_(diagnostics) {}

  // A function's uses and calls must be noted before those of its callers.
  void NoteUse(DeclarationId function, VariableId root, Usage usage);
  void NoteCall(DeclarationId caller, DeclarationId callee, Operands arguments);

  // Checks the arguments that point into globals. This runs last so that it can ignore every global
  // that is never passed by pointer. `order` lists the declarations as they were checked.
  void Finish(std::span<const DeclarationId> order);

 private:
  struct GlobalUse {
    DeclarationId function;
    VariableId global;
    Usage usage;
  };
  struct CallEdge {
    DeclarationId caller, callee;
  };
  struct GlobalArgument {
    DeclarationId callee;
    VariableId global;
    Usage usage;  // How the callee uses the parameter.
    Span span;
  };

  // How a variable was passed in the latest call that took a pointer into it.
  struct Passed {
    size_t call = 0;  // The call's number, counted from 1.
    Span first_use, first_write;
  };

  ReachableLabels<DeclarationId, uint32_t> FindUses(std::span<const DeclarationId> order) const;
  void Report(Span span, VariableId root, DeclarationId callee, std::string_view other_way);

  const Ast& ast_;
  const Names& names_;
  Diagnostics& diagnostics_;
  IdMap<VariableId, Usage> parameter_usage_;
  IdMap<VariableId, Passed> passed_;
  std::vector<GlobalUse> global_uses_;
  std::vector<CallEdge> calls_;
  std::vector<GlobalArgument> global_arguments_;
};

}  // namespace refract::wgsl
