#include "backend/msl/passes/lay_out_arguments.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "backend/msl/platform.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/op_table.h"
#include "ir/queries.h"
#include "ir/typing.h"

namespace refract::msl {
namespace {

bool IsBuffer(const ir::Type& type) {
  return type.is_pointer() && type.space != ir::Space::kWorkgroup;
}

bool TakesAddresses(const ir::Module& module, const ir::Function& kernel, const ir::OpSet& used_ops,
                    const Options& options) {
  if (options.pointers != PointerMode::kAuto) return options.pointers == PointerMode::kAddresses;
  if (!options.features.Has(Feature::kAddresses)) return false;
  bool has_block =
      std::ranges::any_of(kLaunchFacts, [&](const auto& fact) { return used_ops.Has(fact.first); });
  uint32_t buffers = 0;
  uint32_t constant_buffers = 0;
  for (const ir::InstId id : kernel.parameters) {
    const ir::Type type = module.types[kernel[id].type];
    has_block |= IsPassedByValue(type);
    if (IsBuffer(type)) ++buffers;
    if (IsBuffer(type) && type.space != ir::Space::kStorage) ++constant_buffers;
  }
  // If the host chose a slot for the block, that slot is reserved even in a kernel with no block.
  if (has_block || options.msl_arguments_slot) ++buffers;
  if (options.msl_immediate_slot) ++buffers;
  if (has_block) ++constant_buffers;
  return buffers > kMaxBuffers ||
         constant_buffers > LimitsOf(options.metal_platform).constant_buffers;
}

void LayOutBlock(ir::Module& module, ir::EntryPoint& entry, const ir::OpSet& used_ops,
                 const Options& options) {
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
  const bool takes_addresses = TakesAddresses(module, function, used_ops, options);
  for (const ir::InstId id : function.parameters) {
    const ir::Type type = types[function[id].type];
    if (!IsPassedByValue(type) && !(takes_addresses && IsBuffer(type))) continue;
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

void LayOutArguments(ir::Module& module, const Options& options) {
  const std::vector<ir::CallGraph::Uses> uses =
      ir::MayUse(module, {kLaunchFacts[0].first, kLaunchFacts[1].first})
          ? ir::CallGraph(module).OfEntryPoints()
          : std::vector<ir::CallGraph::Uses>(module.entry_points.size());
  for (size_t index = 0; index < uses.size(); ++index) {
    LayOutBlock(module, module.entry_points[index], uses[index].ops, options);
  }
}

}  // namespace refract::msl
