#include "backend/wgsl/passes/merge_aliased_arguments.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "ir/rewrite.h"
#include "ir/specializer.h"

namespace refract::wgsl_writer {
namespace {

// For each argument, the position of the first one that is the same pointer, or else its own.
using Firsts = std::vector<uint32_t>;
using Specializer = ir::Specializer<Firsts>;

bool TakesTwoPointers(const ir::Module& module, const ir::Function& function) {
  return std::ranges::count_if(function.parameters, [&](InstId parameter) {
           return module.types[function[parameter].type].is_pointer();
         }) > 1;
}

void MergeParameters(ir::Function& function, const Firsts& firsts) {
  const std::vector<InstId> parameters = std::exchange(function.parameters, {});
  for (uint32_t index = 0; index < parameters.size(); ++index) {
    if (firsts[index] == index) {
      function.parameters.push_back(parameters[index]);
    } else {
      function.Replace(parameters[index], parameters[firsts[index]]);
    }
  }
}

void RewriteCall(Builder& builder, InstId call, Specializer& specializer) {
  const ValueList operands = builder.function().operands(call);
  const FunctionId callee = operands[0].function();
  const auto arguments = std::span(operands).subspan(1);
  Firsts firsts;
  ValueList merged = {callee};
  for (uint32_t index = 0; index < arguments.size(); ++index) {
    const bool is_pointer = builder.TypeInfo(arguments[index]).is_pointer();
    firsts.push_back(is_pointer ? std::ranges::find(arguments, arguments[index]) - arguments.begin()
                                : index);
    if (firsts.back() == index) merged.push_back(arguments[index]);
  }
  if (merged.size() == operands.size()) return specializer.Keep(callee);
  merged[0] = specializer.CopyFor(callee, firsts, builder.span());
  builder.function().Rewrite(call, Op::kCall, merged);
}

}  // namespace

void MergeAliasedArguments(ir::Module& module) {
  if (std::ranges::none_of(module.functions,
                           [&](FunctionId id) { return TakesTwoPointers(module, module[id]); })) {
    return;
  }
  Specializer specializer(module);
  for (const ir::EntryPoint& entry : module.entry_points) specializer.Keep(entry.function);
  specializer.Run([&](const Specializer::Instance& instance) {
    ir::Function& function = module[instance.id];
    if (!instance.signature.empty()) MergeParameters(function, instance.signature);
    ir::ForEach(module, function, {Op::kCall},
                [&](Builder& builder, InstId call) { RewriteCall(builder, call, specializer); });
  });
  ir::Prune(module);
}

}  // namespace refract::wgsl_writer
