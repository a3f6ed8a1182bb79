// Translates the instructions that put values together, take them apart or choose among them.

#include <optional>
#include <span>

#include "frontend/spirv/translator.h"
#include "ir/composites.h"

namespace refract::spirv_reader {
namespace {

// `position` is that of the operand with the next index.
Value Insert(Translator& t, Value composite, Value part, size_t position) {
  const Word index = t.inst()[position];
  if (position + 1 < t.inst().size()) {
    part = Insert(t, t.Part(composite, index), part, position + 1);
  }
  return t.Apply(Op::kInsert, {composite, t.U32(index), part});
}

Value InsertAnywhere(Translator& t) {
  const ValueList operands = {t.Operand(0), t.Operand(1), t.ToWords(ir::kU32, t.Operand(2))};
  const uint32_t count = t.TypeInfo(operands[0]).lanes();
  ValueList numbers;
  for (uint32_t lane = 0; lane < count; ++lane) numbers.push_back(t.U32(lane));
  const Value lanes = t.Assemble(t.types().Vector(ir::kU32, count), numbers);
  const Value is_chosen = t.Apply(Op::kEq, {lanes, t.Spread(operands[2], lanes)});
  return t.Apply(Op::kSelect, {is_chosen, t.Spread(operands[1], lanes), operands[0]});
}

// One lane of a vector, or else a whole value.
struct Piece {
  Value source;
  std::optional<uint32_t> lane;
};

// Makes a vector. Each run of lanes from one source becomes a swizzle, or that source itself.
Value JoinPieces(Translator& t, TypeId type, std::span<const Piece> pieces) {
  ValueList parts;
  for (size_t next = 0; next < pieces.size();) {
    const Value source = pieces[next].source;
    ValueList operands = {source};
    bool is_whole = true;
    for (; next < pieces.size() && pieces[next].source == source && pieces[next].lane; ++next) {
      is_whole = is_whole && pieces[next].lane == operands.size() - 1;
      operands.push_back(t.U32(pieces[next].lane.value_or(0)));
    }
    if (operands.size() == 1) ++next;
    if (operands.size() == 1 || (is_whole && operands.size() - 1 == t.TypeInfo(source).count)) {
      parts.push_back(source);
    } else {
      parts.push_back(t.Apply(operands.size() == 2 ? Op::kExtract : Op::kSwizzle, operands));
    }
  }
  return t.Assemble(type, parts);
}

Value Shuffle(Translator& t) {
  const Instruction& inst = t.inst();
  const TypeId type = t.result_type();
  const Value first = t.Operand(0);
  const Value second = inst[1] == inst[0] ? first : t.Operand(1);
  if (!t.TypeInfo(first).is_vector() || !t.TypeInfo(second).is_vector() ||
      !t.types()[type].is_vector() || inst.size() != 2 + t.types()[type].count) {
    inst.Reject("it needs two vectors, and an index for each lane of a third");
  }
  const uint32_t split = t.TypeInfo(first).count;
  SmallVector<Piece> pieces;
  for (Word index : inst.operands.subspan(2)) {
    if (index == UINT32_MAX) index = 0;  // The lane is undefined.
    pieces.push_back(index < split ? Piece{first, index} : Piece{second, index - split});
  }
  return JoinPieces(t, type, pieces);
}

// Compilers take `v` apart to make vec4(v, 1), and we put it together again.
Value ConstructVector(Translator& t, TypeId type, Values parts) {
  SmallVector<Piece> pieces;
  for (const Value part : parts) {
    pieces.push_back({part});
    if (!part.inst() || !t.function().Is(part, Op::kExtract)) continue;
    const Value source = t.function().operand(part.inst(), 0);
    const std::optional<uint32_t> lane = ir::PartNumber(t, t.function().operand(part.inst(), 1));
    if (lane && t.TypeInfo(source).is_vector()) pieces.back() = {source, lane};
  }
  return JoinPieces(t, type, pieces);
}

Value Select(Translator& t) {
  const ir::Type type = t.types()[t.result_type()];
  const ValueList operands = {t.Operand(0), t.Operand(1), t.Operand(2)};
  if (type.is_scalar() || type.is_vector()) return t.Apply(Op::kSelect, operands);
  const Value condition = t.As(ir::kBool, operands[0]);
  const ValueList choices = {t.As(t.result_type(), operands[1]),
                             t.As(t.result_type(), operands[2])};
  if (t.module().IsKnown(condition)) return choices[t.module().IsZero(condition) ? 1 : 0];
  return t.IfElse(
      condition, t.result_type(), [&] { return choices[0]; }, [&] { return choices[1]; });
}

// Copies between structs or arrays that differ only in their decorations.
Value CopyAs(Translator& t, TypeId id, Value value) {
  if (t.TypeOf(value) == id) return value;
  const ir::Type to = t.types()[id];
  const ir::Type from = t.TypeInfo(value);
  if ((!to.is_struct() && !to.is_array()) || to.kind != from.kind || to.count != from.count) {
    t.inst().Reject("its types do not match");
  }
  const bool as_loop = NeedsLoop(to) && !t.module().IsKnown(value);
  return ir::BuildFromParts(t, id, as_loop, [&](Value index) {
    t.context().Spend(1, t.inst());
    const TypeId part = t.types().ElementOf(id, ir::PartNumber(t, index).value_or(0));
    return CopyAs(t, part, ir::ExtractPart(t, value, index));
  });
}

}  // namespace

Value ConstructFromOperands(Translator& t) {
  const TypeId type = t.result_type();
  const Instruction& declared = t.context().types.Find(t.inst().type, t.inst());
  if (declared.op == spv::OpTypeStruct && declared.size() == 0) return t.module().Zero(type);
  const ValueList parts = t.OperandsFrom(0);
  return t.types()[type].is_vector() ? ConstructVector(t, type, parts) : t.Assemble(type, parts);
}

Value TranslateComposite(Translator& t) {
  const Instruction& inst = t.inst();
  switch (inst.op) {
    case spv::OpCompositeConstruct:
      return ConstructFromOperands(t);
    case spv::OpCompositeExtract: {
      Value value = t.Operand(0);
      for (const Word index : inst.operands.subspan(1)) value = t.Part(value, index);
      return value;
    }
    case spv::OpCompositeInsert: {
      const Value part = t.Operand(0);
      return Insert(t, t.Operand(1), part, 2);
    }
    case spv::OpVectorExtractDynamic: {
      const Value vector = t.Operand(0);
      if (!t.TypeInfo(vector).is_vector()) inst.Reject("its operand is not a vector");
      return t.Part(vector, t.Operand(1));
    }
    case spv::OpVectorInsertDynamic:
      return InsertAnywhere(t);
    case spv::OpVectorShuffle:
      return Shuffle(t);
    case spv::OpSelect:
      return Select(t);
    case spv::OpCopyLogical: {
      const TypeId type = t.result_type();
      return CopyAs(t, type, t.Operand(0));
    }
    default:
      return {};
  }
}

}  // namespace refract::spirv_reader
