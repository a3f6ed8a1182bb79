#include "ir/value_passer.h"

#include "ir/analysis.h"

namespace refract::ir {

Value ValuePasser::Get(FunctionId id, Need need, InstId user) {
  const Function& function = module_[id];
  need.subject = RootOf(function, need.subject);
  const std::pair key(need.subject.bits(), need.kind);
  if (const Value known = functions_[id].values[key]) return known;
  const size_t parameter_count = function.parameters.size();
  const Value value = provide_(id, need, user);
  if (function.parameters.size() != parameter_count) {
    functions_[id].passed.push_back({need, function.parameters.back()});
  }
  return functions_[id].values[key] = value;
}

void ValuePasser::ExtendCall(FunctionId caller, InstId call) {
  Function& function = module_[caller];
  const FunctionId callee = function.operand(call, 0).function();
  const size_t count = PassedTo(callee).size();
  if (count == 0) return;
  arguments_.Spend(count, function.span_of(call));
  const std::vector<InstId>& parameters = module_[callee].parameters;
  ValueList operands = function.operands(call);
  for (size_t index = 0; index < count; ++index) {
    Need need = PassedTo(callee)[index].need;
    if (need.subject.inst()) {
      const auto parameter = std::ranges::find(parameters, need.subject.inst());
      REFRACT_CHECK(parameter != parameters.end());
      need.subject = operands[1 + (parameter - parameters.begin())];
    }
    operands.push_back(Get(caller, need, call));
  }
  function.Rewrite(call, Op::kCall, operands);
}

}  // namespace refract::ir
