#include "backend/hlsl/passes/remove_bytes.h"

#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"
#include "passes/legalize/widen_narrow_integers.h"
#include "passes/pointers/rewrite/word_memory.h"

namespace refract::hlsl {
namespace {

using passes::pointers::ByteOffset;
using passes::pointers::WordMemory;

constexpr uint32_t kWordBytes = 4;

bool IsByte(const ir::Type& type) { return type.bits == 8; }

// `contents` is the type that the buffer had.
ByteOffset OffsetOf(Builder& b, Value pointer, TypeId contents) {
  if (pointer.global()) return {};
  const Value base = b.function().operand(pointer.inst(), 0);
  const Value index = b.function().operand(pointer.inst(), 1);
  const TypeId composite = base.global() ? contents : b.TypeInfo(base).element;
  const ByteOffset start = OffsetOf(b, base, contents);
  if (const std::optional<int64_t> known = b.module().IntegerOf(index))
    return start.Plus(b.types().OffsetOf(composite, static_cast<uint32_t>(*known)));
  return start.Plus(b, b.Convert(ir::kU32, index), b.types().OffsetOf(composite, 1));
}

Value AtomicOnWord(Builder& b, InstId inst, Value word, TypeId type) {
  const Op op = b.function().op(inst);
  if (type != ir::kU32 && (type != ir::kI32 || op == Op::kAtomicMin || op == Op::kAtomicMax)) {
    Refuse(b.span(), "in HLSL, this atomic cannot work on a buffer that also holds 8-bit integers");
  }
  ValueList operands = b.function().operands(inst);
  operands[0] = word;
  for (size_t at = 1; at < operands.size(); ++at) operands[at] = b.Bitcast(ir::kU32, operands[at]);
  const Value old = b.Emit(op, operands);
  return op == Op::kAtomicStore ? Value() : b.Bitcast(type, old);
}

// Returns the value that replaces the instruction, if it has one.
Value AccessWords(Builder& b, InstId inst, GlobalId buffer, TypeId contents) {
  const ir::Inst record = b.function()[inst];
  const Value pointer = b.function().operand(inst, 0);
  const TypeId type = pointer.global() ? contents : b.TypeInfo(pointer).element;
  const ByteOffset offset = OffsetOf(b, pointer, contents);
  if (record.op == Op::kArrayLength) {
    const Value size = b.Emit(Op::kMul, {b.Emit(Op::kArrayLength, {buffer}), b.U32(kWordBytes)});
    const Value rest = b.Emit(Op::kSub, {size, offset.Bytes(b)});
    return b.Emit(Op::kDiv, {rest, b.U32(b.types().OffsetOf(type, 1))});
  }
  WordMemory memory(
      b, [&](TypeId cell) { return cell == ir::kU32 ? Value(buffer) : Value(); }, record.flags);
  const auto alignment =
      static_cast<uint32_t>(std::gcd(std::gcd(offset.scale, offset.constant), int64_t{kWordBytes}));
  if (record.op == Op::kLoad) return memory.Load(type, offset, alignment);
  if (record.op != Op::kStore) return AtomicOnWord(b, inst, memory.Cell(ir::kU32, offset), type);
  memory.Store(b.function().operand(inst, 1), offset, alignment);
  return {};
}

void RewriteAccesses(ir::Module& module, ir::Function& function,
                     const IdMap<GlobalId, TypeId>& contents) {
  constexpr ir::OpSet kUses =
      ir::kAtomicOps | ir::OpSet{Op::kLoad, Op::kStore, Op::kArrayLength, Op::kAccess};
  std::vector<InstId> obsolete;
  ir::ForEach(module, function, kUses, [&](Builder& b, InstId inst) {
    const GlobalId buffer = RootOf(function, function.operand(inst, 0)).global();
    if (!contents.Get(buffer)) return;
    const bool is_path = function.op(inst) == Op::kAccess;
    const Value result = is_path ? Value() : AccessWords(b, inst, buffer, contents.Get(buffer));
    result ? function.Replace(inst, result) : obsolete.push_back(inst);
  });
  for (const InstId inst : obsolete) function.Remove(inst);
}

}  // namespace

void RemoveBytes(ir::Module& module) {
  ir::Types& types = module.types;
  ir::TypePredicate<> holds_bytes(types, [&](TypeId part) { return IsByte(types[part]); });
  IdMap<GlobalId, TypeId> contents;
  bool has_bytes = false;
  for (const GlobalId id : module.globals) {
    const ir::Type pointer = types[module[id].type];
    if (!holds_bytes(pointer.element)) continue;
    has_bytes = true;
    if (pointer.space != Space::kStorage) continue;
    contents[id] = pointer.element;
    module[id].type = types.WithPointee(module[id].type, types.RuntimeArray(ir::kU32));
  }
  for (const FunctionId id : module.functions) {
    if (has_bytes) RewriteAccesses(module, module[id], contents);
  }
  for (const FunctionId id : module.functions) {
    for (const InstId inst : module[id].AllInsts()) {
      const ir::Type type = types[module[id][inst].type];
      has_bytes |= holds_bytes(type.is_pointer() ? type.element : module[id][inst].type);
    }
  }
  if (!has_bytes) return;
  // Only the bytes are widened, since buffers may still hold 16-bit integers.
  passes::WidenNarrowIntegers(module, {.features = {Feature::kInt16}});
}

}  // namespace refract::hlsl
