// This folder holds what the MSL and OpenCL C writers share. Start at PrintProgram, which prints a
// whole module: statement_printer.h prints each body, expression_printer.h the expressions, and
// type_printer.h the types. schedule.h decides which instructions become statements, and legalize.h
// runs the passes that come first.
//
// A target supplies an EntryPointBinder, which says how its entry points get their inputs from the
// host.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "backend/text/context.h"
#include "backend/text/expression_printer.h"
#include "base/source_set.h"
#include "refract/options.h"

namespace refract::text {

// What surrounds the statements of a function.
struct Frame {
  std::string head;  // The text before the function's name.
  std::vector<std::string> parameters;
  std::vector<std::string> prologue;
  std::vector<std::string> exit;  // If not empty, these statements replace each return.
};

class EntryPointBinder {
 public:
  virtual ~EntryPointBinder() = default;

  // Gives the entry point a symbol for each parameter, invocation op and global that
  // comes from the host. A global that gets no symbol becomes a local variable of the entry point.
  virtual Frame Bind(const ir::EntryPoint& entry_point) = 0;
};

// Returns the types, helpers, constants and functions, in that order. It records in the module the
// entry points' target names, which of them need strict floats, and the features that the code
// needs.
std::string PrintProgram(Context& context, ExpressionPrinter& expressions, EntryPointBinder& binder,
                         const Options& options, SourceSet& sources);

// Names a global, or one of the current function's parameters, and returns its declaration as a
// parameter.
std::string DeclareParameter(Context& context, const ExpressionPrinter& expressions,
                             ir::Value value);

}  // namespace refract::text
