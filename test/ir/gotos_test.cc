// The IR has no syntax for a goto, so the files in gotos/ write `call @label, N` and `call @goto,
// N` in their last function, whose first instruction is the variable `jump`.
#include "ir/gotos/gotos.h"

#include <map>

#include "support/pass_files.h"

namespace refract::ir {
namespace {

void StructureGotos(Module& module) {
  Function& function = module[module.functions.back()];
  Builder builder(module, function);
  Gotos gotos(builder, function[Function::body()].first);
  std::map<int64_t, Gotos::LabelId> labels;
  for (const InstId inst : function.AllInsts()) {
    if (function.op(inst) != Op::kCall) continue;
    Gotos::LabelId& label = labels[*module.IntegerOf(function.operand(inst, 1))];
    if (!label) label = gotos.AddLabel();
    builder.MoveBefore(inst);
    if (module.names[module[function.operand(inst, 0).function()].name] == "label") {
      gotos.Mark(label);
    } else {
      gotos.Goto(label);
    }
    function.Remove(inst);
  }
  gotos.Structure();
  module.functions = {module.functions.back()};
}

const test::PassFiles kFiles("gotos",
                             [](const test::PassInput& input) { StructureGotos(input.module); });

}  // namespace
}  // namespace refract::ir
