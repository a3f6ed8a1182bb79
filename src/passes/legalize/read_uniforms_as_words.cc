#include "passes/legalize/read_uniforms_as_words.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"
#include "passes/legalize/expand_ops.h"

namespace refract::passes {
namespace {

constexpr uint32_t kWordBytes = 4;
constexpr uint32_t kRowWords = 4;
constexpr uint32_t kRowBytes = kRowWords * kWordBytes;

// Whether Vulkan rejects the type's own layout, where arrays, matrices and structs must be aligned
// and padded to `granule` bytes.
bool BreaksLayoutRules(const ir::Types& types, uint32_t granule, TypeId id) {
  const ir::Type type = types[id];
  if (type.is_array() || type.is_matrix()) return types.Stride(type.element) % granule != 0;
  if (!type.is_struct()) return type.bits < 32;

  uint64_t first_free = 0;
  for (const ir::Member& member : types.StructOf(id).members) {
    if (member.offset < first_free) return true;
    const ir::Type member_type = types[member.type];
    if (member_type.is_scalar() || member_type.is_vector()) continue;
    if (member.offset % granule != 0) return true;
    first_free = member.offset + RoundUp<uint64_t>(member_type.size, granule);
  }
  return false;
}

// A number of bytes.
struct Offset {
  Value dynamic;  // The run-time part, a u32, if there is one.
  uint32_t fixed = 0;
  uint32_t most_dynamic = 0;

  Offset operator+(uint32_t bytes) const { return {dynamic, fixed + bytes, most_dynamic}; }
};

// One load from a variable that is now words.
class Reader {
 public:
  Reader(ir::Builder& builder, ir::GlobalId global, TypeId declared_type)
      : builder_(builder),
        types_(builder.types()),
        global_(global),
        declared_type_(declared_type) {}

  Offset OffsetOf(Value pointer) {
    const ir::Function& function = builder_.function();
    Offset offset;
    for (; pointer.inst(); pointer = function.operand(pointer.inst(), 0)) {
      if (function.Is(pointer, Op::kLet)) continue;
      const Value base = function.operand(pointer.inst(), 0);
      const Value index = function.operand(pointer.inst(), 1);
      const TypeId composite = base.global() ? declared_type_ : builder_.TypeInfo(base).element;
      if (const auto known = builder_.module().IntegerOf(index)) {
        offset.fixed += types_.OffsetOf(composite, static_cast<uint32_t>(*known));
        continue;
      }
      const uint32_t stride = types_.Stride(types_.ElementOf(composite));
      offset.most_dynamic += (types_[composite].count - 1) * stride;
      const Value bytes =
          builder_.Emit(Op::kMul, {builder_.Convert(ir::kU32, index), builder_.U32(stride)});
      offset.dynamic = offset.dynamic ? builder_.Emit(Op::kAdd, {offset.dynamic, bytes}) : bytes;
    }
    return offset;
  }

  Value Read(TypeId id, Offset offset) {
    const ir::Type type = types_[id];
    if (type.is_scalar()) return ReadScalar(id, offset);
    return ir::Formula(builder_).Build(
        id, [&](uint32_t i) { return Read(type.element, offset + types_.OffsetOf(id, i)); });
  }

 private:
  Value ReadScalar(TypeId type, Offset offset) {
    const uint32_t size = types_[type].size;
    const Value bytes = Sum(offset);
    const Value word = ReadWord(bytes, offset);
    if (size == kWordBytes) return builder_.Bitcast(type, word);
    if (size > kWordBytes) {
      const Value high = ReadWord(Sum(offset + kWordBytes), offset + kWordBytes);
      return builder_.Bitcast(type, builder_.Construct(types_.Vector(ir::kU32, 2), {word, high}));
    }
    const Value lanes = builder_.Bitcast(types_.Vector(type, kWordBytes / size), word);
    return builder_.Emit(Op::kExtract,
                         {lanes, Divide(Op::kDiv, Divide(Op::kRem, bytes, kWordBytes), size)});
  }

  // `bytes` is the sum of the offset's parts.
  Value ReadWord(Value bytes, Offset offset) {
    const Value word = Divide(Op::kDiv, bytes, kWordBytes);
    const ir::Type pointer = builder_.TypeInfo(global_);
    if (pointer.space == ir::Space::kUniform && types_[pointer.element].is_array()) {
      return ReadFromRows(global_, word);
    }

    // The words that are in no row are parts of the variable, after the rows if it has any.
    const ir::Type first_part = types_[types_.ElementOf(pointer.element, 0)];
    const uint32_t in_rows = first_part.is_array() ? first_part.count * kRowWords : 0;
    const uint32_t first = offset.fixed / kWordBytes;
    const uint32_t last = (offset.fixed + offset.most_dynamic) / kWordBytes;
    Value chosen;
    if (first < in_rows) {
      const Value limited =
          last < in_rows ? word : builder_.Emit(Op::kMin, {word, builder_.U32(in_rows - 1)});
      chosen = ReadFromRows(builder_.AccessElement(global_, 0), limited);
    }
    // An index into a struct must be a constant, and one into push constants must be the same in
    // all invocations. So we load every word that the offset could select, and then choose.
    for (uint32_t index = std::max(first, in_rows); index <= last; ++index) {
      const Value is_chosen =
          chosen ? builder_.Emit(Op::kEq, {word, builder_.U32(index)}) : Value();
      const uint32_t part = in_rows == 0 ? index : 1 + index - in_rows;
      const Value loaded = builder_.Load(builder_.AccessElement(global_, part));
      chosen = chosen ? builder_.Emit(Op::kSelect, {is_chosen, loaded, chosen}) : loaded;
    }
    return chosen;
  }

  Value ReadFromRows(Value rows, Value word) {
    const Value row = builder_.Emit(Op::kAccess, {rows, Divide(Op::kDiv, word, kRowWords)});
    return builder_.Load(builder_.Emit(Op::kAccess, {row, Divide(Op::kRem, word, kRowWords)}));
  }

  Value Sum(Offset offset) {
    const Value fixed = builder_.U32(offset.fixed);
    if (!offset.dynamic) return fixed;
    return offset.fixed == 0 ? offset.dynamic : builder_.Emit(Op::kAdd, {offset.dynamic, fixed});
  }

  // `op` is div or rem.
  Value Divide(Op op, Value dividend, uint32_t divisor) {
    return ir::Formula(builder_)(op, {dividend, builder_.U32(divisor)});
  }

  ir::Builder& builder_;
  ir::Types& types_;
  ir::GlobalId global_;
  TypeId declared_type_;
};

TypeId WordsFor(ir::Module& module, ir::Space space, uint32_t size, LastRow last_row) {
  ir::Types& types = module.types;
  const uint32_t words = ((size - 1) / kWordBytes) + 1;
  if (space == ir::Space::kImmediate) return types.Array(ir::kU32, words);
  const TypeId row = types.Vector(ir::kU32, kRowWords);
  if (last_row == LastRow::kWhole || words % kRowWords == 0) {
    return types.Array(row, ((words - 1) / kRowWords) + 1);
  }
  std::vector<ir::Member> members;
  if (words > kRowWords) {
    members.push_back({module.names.InternOwn("rows"), types.Array(row, words / kRowWords)});
  }
  for (uint32_t word = words - (words % kRowWords); word < words; ++word) {
    members.push_back({module.names.InternOwn(Concat("word", word)), ir::kU32});
  }
  return types.NaturalStruct(module.names.InternOwn("Words"), std::move(members));
}

void RewriteLoads(ir::Module& module, ir::Function& function,
                  const IdMap<ir::GlobalId, TypeId>& declared_types, Budget& added) {
  std::vector<InstId> stale_pointers;
  const auto rewrite = [&](ir::Builder& builder, InstId inst) {
    const ir::GlobalId root = ir::RootOf(function, function.operand(inst, 0)).global();
    const TypeId declared_type = declared_types.Get(root);
    if (!declared_type) return;
    if (function.op(inst) != Op::kLoad) {
      stale_pointers.push_back(inst);
      return;
    }
    const uint32_t count = function.inst_count();
    Reader reader(builder, root, declared_type);
    const Offset offset = reader.OffsetOf(function.operand(inst, 0));
    function.Replace(inst, reader.Read(function[inst].type, offset));
    added.Spend(function.inst_count() - count, builder.span());
  };
  ir::ForEach(module, function, {Op::kLoad, Op::kAccess, Op::kLet}, rewrite);
  for (const InstId inst : stale_pointers) function.Remove(inst);
}

}  // namespace

void ReadAsWords(ir::Module& module, absl::FunctionRef<bool(const ir::Type& pointer)> is_rejected,
                 LastRow last_row) {
  ir::Types& types = module.types;
  IdMap<ir::GlobalId, TypeId> declared_types;
  bool any = false;
  for (const ir::GlobalId id : module.globals) {
    const ir::Type pointer = types[module[id].type];
    if (pointer.space != ir::Space::kUniform && pointer.space != ir::Space::kImmediate) continue;
    if (!is_rejected(pointer)) continue;
    any = true;
    declared_types[id] = pointer.element;
    const TypeId words = WordsFor(module, pointer.space, types[pointer.element].size, last_row);
    module[id].type = types.WithPointee(module[id].type, words);
  }
  if (!any) return;
  Budget added = kExpansionBudget;
  for (const ir::FunctionId id : module.functions) {
    RewriteLoads(module, module[id], declared_types, added);
  }
}

void ReadUniformsAsWords(ir::Module& module) {
  const ir::Types& types = module.types;
  ir::TypePredicate<> bad_uniform(
      types, [&](TypeId id) { return BreaksLayoutRules(types, kRowBytes, id); });
  ir::TypePredicate<> bad_immediate(types,
                                    [&](TypeId id) { return BreaksLayoutRules(types, 1, id); });
  const auto is_rejected = [&](const ir::Type& pointer) {
    return (pointer.space == ir::Space::kUniform ? bad_uniform : bad_immediate)(pointer.element);
  };
  ReadAsWords(module, is_rejected, LastRow::kCut);
}

}  // namespace refract::passes
