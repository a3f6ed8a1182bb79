// What the printers of one module share.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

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
  bool is_pointer = false;  // If false, `text` names the object itself.
};

struct Context {
  Context(ir::Module& program, TypePrinter& type_printer, Summaries::HasBuiltin has_builtin,
          Reservations reservations)
      : module(program),
        summaries(program, has_builtin),
        types(type_printer),
        scope(program.names, reservations),
        schedule(program, summaries, invocations_are_parameters()) {}

  // In MSL only an entry point can take built-in inputs, so it passes them to its callees as
  // parameters.
  bool invocations_are_parameters() const { return types.syntax() == Syntax::kCpp; }

  std::string_view& invocation(ir::Op op) { return invocations[static_cast<size_t>(op)]; }

  ir::Module& module;
  const Summaries summaries;
  TypePrinter& types;
  NameScope scope;
  IdMap<ir::FunctionId, std::string_view> function_names;
  IdMap<ir::GlobalId, GlobalSymbol> globals;

  // The sections of the output that follow the types.
  std::string helpers;
  std::string constants;
  Lines out;

  // The state of the function being printed.
  const ir::Function* function = nullptr;
  Schedule schedule;
  IdMap<ir::InstId, std::string_view> locals;
  // The parameter that holds each built-in input, in MSL.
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
