#include "backend/hlsl/passes/adapt_built_ins.h"

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "backend/hlsl/passes/assign_registers.h"
#include "backend/hlsl/registers.h"
#include "backend/text/passes/sample_inputs.h"
#include "ir/analysis.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::hlsl {
namespace {

// A member of a hidden block.
struct HiddenValue {
  std::string_view name;
  ir::Role role;
  uint32_t lanes;
  Op op;                      // The op that reads it.
  Op counter = Op::kRemoved;  // The op whose result lacks it, if any.
};

constexpr std::array kLaunchValues = {
    HiddenValue{"workgroup_count", ir::Role::kWorkgroupCount, 3, Op::kWorkgroupCount}};
constexpr std::array kDrawValues = {
    HiddenValue{"first_vertex", ir::Role::kFirstVertex, 1, Op::kBaseVertex, Op::kVertexIndex},
    HiddenValue{"first_instance", ir::Role::kFirstInstance, 1, Op::kBaseInstance,
                Op::kInstanceIndex}};

void PassHiddenValues(ir::Module& module, const Options& options, std::string_view name,
                      std::span<const HiddenValue> values) {
  ir::OpSet ops;
  std::vector<ir::Member> members;
  for (const HiddenValue& value : values) {
    ops.Add(value.op);
    if (value.counter != Op::kRemoved) ops.Add(value.counter);
    members.push_back(
        {module.names.Intern(value.name), module.types.Vector(ir::kU32, value.lanes)});
  }
  if (!ir::MayUse(module, ops)) return;

  const TypeId type = module.types.NaturalStruct(module.names.InternOwn(Concat(name, "_values")),
                                                 std::move(members));
  const GlobalId block =
      module.AddGlobal({.name = module.names.InternOwn(name),
                        .type = module.types.Pointer(Space::kUniform, type, ir::Access::kRead)});
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    if (!uses[index].ops.Overlaps(ops)) continue;
    ir::EntryPoint& entry = module.entry_points[index];
    Slot slot = AddBlock(module, entry, type, kHiddenBinding, options);
    module[block].binding = Binding{slot.set, slot.index};
    for (uint32_t member = 0; member < values.size(); ++member) {
      slot.offset = module.types.OffsetOf(type, member);
      ir::AddHiddenArgument(entry, {.role = values[member].role, .slot = slot});
    }
  }
  if (!module[block].binding) return void(std::erase(module.globals, block));

  for (uint32_t member = 0; member < values.size(); ++member) {
    const HiddenValue& value = values[member];
    ir::ForEach(module, {value.op, value.counter}, [&](Builder& b, InstId inst) {
      const Value pointer = b.AccessElement(block, member);
      if (b.function().op(inst) == value.op)
        return b.function().Rewrite(inst, Op::kLoad, {pointer});
      b.function().Rewrite(inst, Op::kAdd, {b.Emit(value.counter), b.Load(pointer)});
    });
  }
}

void InvertW(Builder& b, InstId inst) {
  const Value position = b.Emit(Op::kFragmentPosition);
  const Value inverse = b.Emit(Op::kDiv, {b.module().Float(ir::kF32, 1), b.Extract(position, 3)});
  b.function().Rewrite(inst, Op::kConstruct,
                       {b.Swizzle(position, std::array{0U, 1U, 2U}), inverse});
}

}  // namespace

void AdaptBuiltIns(ir::Module& module, const Options& options) {
  PassHiddenValues(module, options, "launch", kLaunchValues);
  PassHiddenValues(module, options, "draw", kDrawValues);
  ir::ForEach(module, {Op::kFragmentPosition}, InvertW);
  text::MoveInputsToSamples(module, {});
}

}  // namespace refract::hlsl
