// What each function does and needs, its callees included. In a language without variables at
// program scope, a function takes the globals that it reaches as further parameters.
#pragma once

#include <vector>

#include "backend/text/dialect.h"
#include "base/budget.h"
#include "ir/module.h"
#include "ir/op_table.h"

namespace refract::text {

struct Summary {
  std::vector<ir::GlobalId> globals;  // In order of id, and without those at program scope.
  ir::OpSet invocation_ops;
  ir::Effects effects = ir::Effects::kNone;  // The strongest effect that a caller could notice.
  bool forbids_contraction = false;  // It has precise arithmetic, and products that could fuse.
  bool reaches_precise = false;
  bool is_native = false;  // The target has this function as a builtin or an intrinsic.
};

class Summaries {
 public:
  Summaries(const ir::Module& module, const Syntax& syntax);

  const Summary& operator[](ir::FunctionId id) const { return summaries_[id.index()]; }
  // The functions to print, callees first.
  const std::vector<ir::FunctionId>& order() const { return order_; }

  // Returns the op table's effects, refined for calls and for memory that is constant or volatile.
  ir::Effects EffectsOf(const ir::Function& function, ir::InstId inst) const;

 private:
  // Also lists the function's callees.
  Summary Summarize(const ir::Function& function, std::vector<ir::FunctionId>& callees,
                    Budget& passed_globals) const;

  const ir::Module& module_;
  const Syntax& syntax_;
  std::vector<Summary> summaries_;
  std::vector<ir::FunctionId> order_;
};

bool IsAtProgramScope(const ir::Module& module, const Syntax& syntax, ir::GlobalId global);

}  // namespace refract::text
