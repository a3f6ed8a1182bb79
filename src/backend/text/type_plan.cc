#include "backend/text/type_plan.h"

#include <algorithm>
#include <utility>

#include "base/numbers.h"
#include "ir/op_table.h"
#include "ir/queries.h"
#include "ir/type_parts.h"

namespace refract::text {
namespace {

void Expose(const ir::Types& types, TypeId id, TypePlan& plan);

void Pun(const ir::Types& types, TypeId id, TypePlan& plan) {
  plan.punned_alignment = std::max({plan.punned_alignment, types[id].alignment, 1U});
  AddWithParts(types, id, plan.punned);
  Expose(types, id, plan);
}

// A pointer in exposed memory may point anywhere, so its pointee is punned too.
void Expose(const ir::Types& types, TypeId id, TypePlan& plan) {
  if (std::exchange(plan.exposed[id], true)) return;
  const ir::Type type = types[id];
  if (type.is_pointer()) Pun(types, type.element, plan);
  ForEachDirectPart(types, id, [&](TypeId part) { Expose(types, part, plan); });
}

void FixLayouts(const ir::Module& module, TypePlan& plan) {
  const ir::Types& types = module.types;
  const bool has_raw_pointers = ir::MayUse(module, ir::kRawPointerOps);
  for (uint32_t index = 0; index < types.size(); ++index) {
    const TypeId id(index);
    const ir::Type type = types[id];
    if (has_raw_pointers || types.IsUnion(id)) {
      AddWithParts(types, id, plan.exact);
    } else if (type.is_pointer() && type.space != ir::Space::kFunction &&
               type.space != ir::Space::kPrivate) {
      AddWithParts(types, type.element, plan.exact);
    }
  }
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    const ir::Function& function = module[entry_point.function];
    for (const InstId parameter : function.parameters) {
      AddWithParts(types, function[parameter].type, plan.exact);
    }
    for (const ir::ArgumentBlock& block : entry_point.blocks) plan.exact[block.type] = true;
  }
}

void FillGaps(const ir::Module& module, TypePlan& plan) {
  plan.fills_gaps = true;
  for (uint32_t index = 0; index < module.types.size(); ++index) {
    const TypeId id(index);
    for (uint32_t member = 0; module.types[id].is_struct() && member < module.types[id].count;
         ++member) {
      if (FollowsFilledGap(module.types, plan, id, member))
        AddWithParts(module.types, id, plan.exact);
    }
  }
}

void PackVectors(const ir::Module& module, TypePlan& plan) {
  plan.packs_vectors = true;
  for (const ir::GlobalId id : module.globals) {
    const ir::Type pointer = module.types[module[id].type];
    plan.has_short_vectors |= (module[id].binding || pointer.space == ir::Space::kImmediate) &&
                              module.types[pointer.element].lanes() == 3;
  }
  for (uint32_t index = 0; index < module.types.size(); ++index) {
    const ir::Type type = module.types[TypeId(index)];
    for (uint32_t member = 0; type.is_struct() && member < type.count; ++member) {
      plan.has_short_vectors |= IsPackedMember(module.types, plan, TypeId(index), member);
    }
  }
}

void WrapArrays(const ir::Module& module, TypePlan& plan) {
  const auto is_sized_array = [](const ir::Type& type) {
    return type.is_array() && type.count > 0;
  };
  if (!ir::HasType(module, is_sized_array)) return;
  const auto use_as_value = [&](TypeId id) {
    if (module.types[id].is_array()) plan.wrapped[id] = true;
  };
  bool has_array_constants = false;
  for (uint32_t index = 0; index < module.constants.size(); ++index) {
    has_array_constants |= module.types[module.constants[ir::ConstantId(index)].type].is_array();
  }
  for (const ir::FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    use_as_value(function.result_type);
    for (const InstId parameter : function.parameters) use_as_value(function[parameter].type);
    function.ForEachInst([&](InstId inst) {
      const ir::Inst record = function[inst];
      use_as_value(record.type);
      if (!has_array_constants) return;
      // A declaration can initialize a plain C array from a constant, unless the declaration may be
      // hoisted out of its loop, which would make that an assignment.
      if (record.op == Op::kVar && !function.Is(function[function.parent(inst)].owner, Op::kLoop)) {
        return;
      }
      for (uint32_t index = 0; index < record.operand_count; ++index) {
        const ir::Value operand = function.operand(inst, index);
        if (operand.constant()) use_as_value(module.TypeOf(operand));
      }
    });
  }
}

// An integer that is accessed as an atomic keeps its type too.
bool KeepsType(const ir::Types& types, TypeId from, TypeId to) {
  const ir::Type pointee = types[types.Pointee(to)];
  const TypeId accessed =
      pointee.kind == ir::TypeKind::kAtomic ? pointee.element : types.Pointee(to);
  return types.Pointee(from) == accessed || IsArrayDecay(types, from, to);
}

void AllowPunning(const ir::Module& module, TypePlan& plan) {
  const ir::Types& types = module.types;
  for (uint32_t index = 0; index < types.size(); ++index) {
    if (types.IsUnion(TypeId(index))) Pun(types, TypeId(index), plan);
  }
  constexpr ir::OpSet kCasts = {Op::kPointerCast, Op::kIntegerToPointer, Op::kPointerToInteger};
  for (const ir::FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    if (!function.MayUse(kCasts)) continue;
    for (const InstId inst : function.AllInsts()) {
      const Op op = function.op(inst);
      if (!kCasts.Has(op) || Has(function[inst].flags, ir::Flags::kRoundTrip)) continue;
      const TypeId to = function[inst].type;
      const TypeId from = module.TypeOf(function, function.operand(inst, 0));
      if (op == Op::kPointerCast && KeepsType(types, from, to)) continue;
      if (op != Op::kPointerToInteger) Pun(types, types.Pointee(to), plan);
      if (op != Op::kIntegerToPointer) Expose(types, types.Pointee(from), plan);
    }
  }
}

}  // namespace

TypePlan PlanTypes(const ir::Module& module, bool fills_gaps) {
  TypePlan plan;
  if (fills_gaps) FillGaps(module, plan);
  FixLayouts(module, plan);
  PackVectors(module, plan);
  WrapArrays(module, plan);
  AllowPunning(module, plan);
  return plan;
}

bool FollowsFilledGap(const ir::Types& types, const TypePlan& plan, TypeId structure,
                      uint32_t index) {
  if (!plan.fills_gaps || index == 0) return false;
  const std::vector<ir::Member>& members = types.StructOf(structure).members;
  const ir::Type type = types[members[index].type];
  const uint32_t end = members[index - 1].offset + types.Stride(members[index - 1].type);
  return type.is_composite() && !type.is_vector() && members[index].offset > end &&
         members[index].offset == RoundUp(end, type.alignment);
}

bool IsPackedMember(const ir::Types& types, const TypePlan& plan, TypeId structure,
                    uint32_t index) {
  if (!plan.packs_vectors || !plan.exact.Get(structure) || types.IsUnion(structure)) return false;
  const std::vector<ir::Member>& members = types.StructOf(structure).members;
  const ir::Member& member = members[index];
  // A host never sees a bool, so a vector of bools needs no packing. MSL's bools are smaller than
  // the IR's, so later members only move to lower offsets, and the struct still fits its reflected
  // size.
  if (types[member.type].lanes() != 3 || types[member.type].of_bools()) return false;
  const uint32_t end =
      index + 1 < members.size() ? members[index + 1].offset : types[structure].size;
  return member.offset + types.Stride(member.type) > end;
}

bool IsArrayDecay(const ir::Types& types, TypeId from, TypeId to) {
  const ir::Type pointee = types[types.Pointee(from)];
  return pointee.is_array() && pointee.element == types.Pointee(to);
}

}  // namespace refract::text
