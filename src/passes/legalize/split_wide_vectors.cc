#include "passes/legalize/split_wide_vectors.h"

#include <algorithm>
#include <vector>

#include "ir/composites.h"
#include "ir/ops/formula.h"
#include "ir/queries.h"
#include "passes/common/replace_types.h"

namespace refract::passes {
namespace {

constexpr uint32_t kPartLanes = 4;

bool IsWide(const ir::Type& type) { return type.lanes() > kPartLanes; }

TypeId SplitType(ir::Types& types, TypeId id) {
  const ir::Type type = types[id];
  if (!IsWide(type)) return id;
  return types.Array(types.Vector(type.element, kPartLanes), type.count / kPartLanes);
}

Value SplitConstant(ir::Module& module, Value vector, TypeId array) {
  const ValueList lanes = module.constants.Operands(vector.constant());
  ValueList parts;
  for (size_t first = 0; first < lanes.size(); first += kPartLanes) {
    const size_t count = std::min<size_t>(kPartLanes, lanes.size() - first);
    parts.push_back(module.Composite(module.types.ElementOf(array), {&lanes[first], count}));
  }
  return module.Composite(array, parts);
}

// Whether the instruction looks at the lanes of a wide vector, rather than just moving it about.
bool WorksOnLanes(const ir::Module& module, const ir::Function& function, InstId inst) {
  const auto first_operand = [&] {
    return module.types[module.TypeOf(function, function.operand(inst, 0))];
  };
  switch (function.op(inst)) {
    case Op::kLoad:
    case Op::kLet:
    case Op::kCall:
    case Op::kIf:
      return false;
    case Op::kAccess:
      return IsWide(module.types[first_operand().element]);
    case Op::kExtract:
    case Op::kAll:
    case Op::kAny:
      return IsWide(first_operand());
    case Op::kSwizzle:
    case Op::kBitcast:
      return IsWide(first_operand()) || IsWide(module.types[function[inst].type]);
    default:
      return IsWide(module.types[function[inst].type]);
  }
}

// Rewrites an instruction after its types have been replaced. Any array operand was a wide vector.
class Splitter {
 public:
  Splitter(ir::Module& module, ir::Function& function)
      : function_(function), types_(module.types), builder_(module, function) {}

  void Split(InstId inst) {
    builder_.MoveBefore(inst);
    function_.Replace(inst, Compute(function_[inst], function_.operands(inst)));
  }

 private:
  Value Compute(const ir::Inst& inst, const ValueList& operands) {
    switch (inst.op) {
      case Op::kAccess:
      case Op::kExtract:
        return Index(inst.op, operands[0], operands[1]);
      case Op::kInsert:
        return Insert(operands[0], Literal(operands[1]), operands[2]);
      case Op::kConstruct:
        return FromLanes(inst.type, Lanes(operands));
      case Op::kSplat: {
        const Value part = builder_.Splat(operands[0], kPartLanes);
        return builder_.Construct(inst.type, ValueList(types_[inst.type].count, part));
      }
      case Op::kSwizzle:
        return Swizzle(inst.type, operands);
      case Op::kBitcast:
        return Bitcast(inst.type, operands[0]);
      case Op::kAll:
      case Op::kAny:
        return Reduce(inst.op, operands[0]);
      default:
        return PartByPart(inst, operands);
    }
  }

  uint32_t Literal(Value value) const {
    return static_cast<uint32_t>(*builder_.module().IntegerOf(value));
  }

  Value Lane(Value vector, uint32_t lane) {
    if (!builder_.TypeInfo(vector).is_array()) return ir::Lane(builder_, vector, lane);
    return builder_.Extract(builder_.Extract(vector, lane / kPartLanes), lane % kPartLanes);
  }

  // The scalars of several scalars and vectors, in order.
  ValueList Lanes(ir::Values values) {
    ValueList lanes;
    for (const Value value : values) {
      const ir::Type type = builder_.TypeInfo(value);
      const uint32_t count = type.is_array() ? type.count * kPartLanes : type.lanes();
      for (uint32_t lane = 0; lane < count; ++lane) lanes.push_back(Lane(value, lane));
    }
    return lanes;
  }

  Value FromLanes(TypeId type, ir::Values lanes) {
    if (!types_[type].is_array()) return builder_.Construct(type, lanes);
    return ir::Formula(builder_).Build(type, [&](size_t part) {
      return builder_.Construct(types_.ElementOf(type), {&lanes[part * kPartLanes], kPartLanes});
    });
  }

  // `op` is access or extract.
  Value Index(Op op, Value vector, Value index) {
    Value part;
    Value lane;
    if (builder_.module().IsKnown(index)) {
      if (op == Op::kExtract) return Lane(vector, Literal(index));
      part = builder_.U32(Literal(index) / kPartLanes);
      lane = builder_.U32(Literal(index) % kPartLanes);
    } else {
      const Value word = builder_.Convert(ir::kU32, index);
      part = builder_.Emit(Op::kDiv, {word, builder_.U32(kPartLanes)});
      lane = builder_.Emit(Op::kRem, {word, builder_.U32(kPartLanes)});
    }
    return builder_.Emit(op, {builder_.Emit(op, {vector, part}), lane});
  }

  Value Insert(Value vector, uint32_t lane, Value scalar) {
    const Value part = builder_.Emit(Op::kInsert, {builder_.Extract(vector, lane / kPartLanes),
                                                   builder_.U32(lane % kPartLanes), scalar});
    return builder_.Emit(Op::kInsert, {vector, builder_.U32(lane / kPartLanes), part});
  }

  Value Swizzle(TypeId type, const ValueList& operands) {
    ValueList lanes;
    for (size_t i = 1; i < operands.size(); ++i) {
      lanes.push_back(Lane(operands[0], Literal(operands[i])));
    }
    return FromLanes(type, lanes);
  }

  Value Bitcast(TypeId type, Value value) {
    const TypeId scalar = types_.ScalarOf(types_[type].is_array() ? types_.ElementOf(type) : type);
    const uint32_t bits = types_[scalar].bits;
    ValueList lanes = Lanes({value});
    const uint32_t from_bits = builder_.TypeInfo(lanes[0]).bits;
    // Between 8-bit and 64-bit lanes, one bitcast would need a vector of eight bytes, so we go
    // through u32.
    if (std::max(bits, from_bits) > kPartLanes * std::min(bits, from_bits)) {
      lanes = Regroup(lanes, ir::kU32);
    }
    return FromLanes(type, Regroup(lanes, scalar));
  }

  // Reinterprets a list of scalars as a list of scalars of another type.
  ValueList Regroup(const ValueList& lanes, TypeId scalar) {
    const TypeId from = builder_.TypeOf(lanes[0]);
    const uint32_t group_bits = std::max(types_[from].bits, types_[scalar].bits);
    const uint32_t step = group_bits / types_[from].bits;
    const TypeId group_type = types_.Vector(scalar, group_bits / types_[scalar].bits);
    ValueList groups;
    for (size_t first = 0; first < lanes.size(); first += step) {
      const Value group = FromLanes(types_.Vector(from, step), {&lanes[first], step});
      groups.push_back(builder_.Bitcast(group_type, group));
    }
    return Lanes(groups);
  }

  // `op` is all or any.
  Value Reduce(Op op, Value vector) {
    Value merged = builder_.Extract(vector, 0);
    for (uint32_t part = 1; part < builder_.TypeInfo(vector).count; ++part) {
      merged = builder_.Emit(op == Op::kAll ? Op::kAnd : Op::kOr,
                             {merged, builder_.Extract(vector, part)});
    }
    return builder_.Emit(op, {merged});
  }

  Value PartByPart(const ir::Inst& inst, const ValueList& operands) {
    return ir::Formula(builder_).Build(inst.type, [&](uint32_t part) {
      ValueList part_operands = operands;
      for (Value& operand : part_operands) {
        if (builder_.TypeInfo(operand).is_array()) operand = builder_.Extract(operand, part);
      }
      return builder_.Emit(inst.op, types_.ElementOf(inst.type), part_operands, inst.flags);
    });
  }

  ir::Function& function_;
  ir::Types& types_;
  ir::Builder builder_;
};

}  // namespace

void SplitWideVectors(ir::Module& module) {
  if (!ir::HasType(module, IsWide)) return;

  // In program order, so that an instruction's operands are split before it is.
  IdMap<ir::FunctionId, std::vector<InstId>> to_split;
  for (const ir::FunctionId id : module.functions) {
    for (const InstId inst : module[id].AllInsts()) {
      if (WorksOnLanes(module, module[id], inst)) to_split[id].push_back(inst);
    }
  }

  ReplaceTypes(
      module, [&](TypeId type) { return SplitType(module.types, type); },
      [&](Value vector, TypeId array) { return SplitConstant(module, vector, array); });
  for (const ir::FunctionId id : module.functions) {
    Splitter splitter(module, module[id]);
    for (const InstId inst : to_split[id]) splitter.Split(inst);
  }
}

}  // namespace refract::passes
