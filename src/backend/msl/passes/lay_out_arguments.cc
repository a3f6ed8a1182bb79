#include "backend/msl/passes/lay_out_arguments.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/concat.h"
#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::msl {
namespace {

void LayOutBlock(ir::Module& module, ir::EntryPoint& entry, const ir::OpSet& used_ops) {
  ir::Types& types = module.types;
  std::vector<ir::Member> members;
  uint32_t size = 0;
  uint32_t alignment = 1;
  const auto add = [&](Name name, ir::TypeId type) {
    members.push_back({name, type, RoundUp(size, types[type].alignment)});
    size = members.back().offset + types.Stride(type);
    alignment = std::max(alignment, types[type].alignment);
    return Slot{.kind = Slot::Kind::kBlock, .offset = members.back().offset};
  };

  const ir::Function& function = module[entry.function];
  for (const ir::InstId id : function.parameters) {
    if (!IsPassedByValue(types[function[id].type])) continue;
    ir::Argument& argument = entry.arguments[FindArgument(entry, id).value()];
    argument.slot = add(function.name_of(id), function[id].type);
  }
  for (const auto& [op, role] : kLaunchFacts) {
    if (!used_ops.Has(op)) continue;
    const Name name = module.names.Intern(ir::Info(op).name);
    const Slot slot = add(name, ir::ResultType(module, nullptr, op, {}));
    AddHiddenArgument(entry, {.role = role, .slot = slot});
  }
  if (members.empty()) return;

  const ir::TypeId block =
      types.DeclareStruct(module.names.InternOwn(Concat(module.names[entry.name], "_arguments")));
  types.DefineStruct(block, std::move(members), RoundUp(size, alignment), alignment);
  entry.blocks.push_back({block, {Slot::Kind::kBlock}});
}

}  // namespace

void LayOutArguments(ir::Module& module) {
  const auto may_read_facts = [&](ir::FunctionId id) {
    return module[id].MayUse({kLaunchFacts[0].first, kLaunchFacts[1].first});
  };
  const std::vector<ir::CallGraph::Uses> uses =
      std::ranges::any_of(module.functions, may_read_facts)
          ? ir::CallGraph(module).OfEntryPoints()
          : std::vector<ir::CallGraph::Uses>(module.entry_points.size());
  for (size_t i = 0; i < uses.size(); ++i) LayOutBlock(module, module.entry_points[i], uses[i].ops);
}

}  // namespace refract::msl
