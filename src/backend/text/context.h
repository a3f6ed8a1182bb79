// What the printers of one module share.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "backend/text/dialect.h"
#include "backend/text/lines.h"
#include "backend/text/name_scope.h"
#include "backend/text/schedule.h"
#include "backend/text/summaries.h"
#include "backend/text/type_printer.h"
#include "ir/module.h"
#include "ir/op_table.h"

namespace refract::text {

// How the function being printed refers to a global.
struct GlobalSymbol {
  std::string_view text;
  bool is_pointer = false;   // If false, `text` names the object itself.
  bool is_declared = false;  // Dialect::DeclareInterface has declared it, or it is built in.
};

class ExpressionPrinter;

struct Context {
  // `available` has the features that the target can provide.
  Context(ir::Module& program, const Syntax& target, TypePlan plan, FeatureSet available)
      : module(program),
        syntax(target),
        summaries(program, target),
        types(*this, std::move(plan), available),
        scope(program.names, target.reservations, target.is_identifier),
        schedule(program, summaries, target) {
    constexpr size_t kUsualBytes = 4096;
    out.text.reserve(kUsualBytes);
  }

  std::string_view& invocation(ir::Op op) { return invocations[static_cast<size_t>(op)]; }

  ir::Module& module;
  const Syntax& syntax;
  // PrintProgram sets these two.
  Dialect* dialect = nullptr;
  ExpressionPrinter* expressions = nullptr;
  const Summaries summaries;
  TypePrinter types;
  NameScope scope;
  IdMap<ir::FunctionId, std::string_view> function_names;
  IdMap<ir::GlobalId, GlobalSymbol> globals;

  // The sections of the output, in order.
  std::string definitions;  // Of types.
  std::string helpers;
  std::string variables;  // Those at program scope.
  Lines out;

  // The state of the function being printed.
  const ir::Function* function = nullptr;
  Schedule schedule;
  IdMap<ir::InstId, std::string_view> locals;
  // The parameter that holds each built-in input, unless the language has them globally.
  std::array<std::string_view, ir::kOpCount> invocations;
};

// Calls `visit` with each invocation op in the set.
template <typename Visit>
void ForEachInvocationOp(const ir::OpSet& ops, Visit visit) {
  if (!ops.Overlaps(ir::kInvocationOps)) return;
  for (const ir::OpInfo& row : ir::kOpTable.rows()) {
    if (ops.Has(row.op)) visit(row.op);
  }
}

}  // namespace refract::text
