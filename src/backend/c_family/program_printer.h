// Prints a whole module. A target says how its entry points meet the host.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "backend/c_family/context.h"
#include "backend/c_family/expression_printer.h"
#include "backend/c_family/plan.h"
#include "backend/common/output.h"
#include "base/source_set.h"
#include "refract/options.h"

namespace refract::c_family {

// What surrounds the statements of a function.
struct Frame {
  std::string head;  // All that comes before the name.
  std::vector<std::string> parameters;
  std::vector<std::string> prologue;
  std::vector<std::string> exit;  // Takes the place of a return, if it has statements.
};

class EntryPointBinder {
 public:
  virtual ~EntryPointBinder() = default;

  // Gives the entry point at `index` a symbol for each parameter, invocation op and global that
  // comes from the host. A global that it leaves without one becomes a variable.
  virtual Frame Bind(size_t index, EntryPoint& reflected) = 0;
};

// Gives the types, helpers, constants and functions, in that order, with the plan's reflection.
// That gains the entry points' target names and needs_safe_math, and the features that the code
// needs.
Output PrintProgram(Context& context, ExpressionPrinter& expressions, EntryPointBinder& binder,
                    Plan& plan, const Options& options, SourceSet& sources);

// Names a global, or one of the current function's parameters, and gives its declaration.
std::string DeclareParameter(Context& context, const ExpressionPrinter& expressions,
                             ir::Value value);

}  // namespace refract::c_family
