#include "frontend/spirv/addresses.h"

#include <numeric>
#include <optional>

#include "ir/composites.h"

namespace refract::spirv_reader {
namespace {

bool HasElementOperand(spv::Op op) {
  return op == spv::OpPtrAccessChain || op == spv::OpInBoundsPtrAccessChain;
}

bool IsChain(spv::Op op) {
  return op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain || HasElementOperand(op);
}

}  // namespace

const Instruction& Addresses::TypeOfId(Word id) const {
  const Listing& listing = t_.context().listing;
  return listing.Definition(listing.Definition(id, t_.inst()).type, t_.inst());
}

bool Addresses::IsAddress(Word id) const {
  return t_.context().listing.Definition(id, t_.inst()).type != 0 && IsAddressType(TypeOfId(id));
}

bool Addresses::GoesThroughAddress() const {
  const spv::Op op = t_.inst().op;
  const bool takes_pointer = op == spv::OpLoad || op == spv::OpStore || op == spv::OpCopyObject ||
                             IsChain(op) || IsAtomicOp(op);
  return takes_pointer && IsAddress(t_.inst()[0]);
}

Addresses::Target Addresses::FirstOperand() {
  const Word id = t_.inst()[0];
  const Instruction& pointer = TypeOfId(id);
  const auto found = surroundings_.find(id);
  return {.base = t_.As(ir::kU64, t_.ValueOf(id)),
          .type = &t_.context().types.Find(pointer[1], pointer),
          .around = found == surroundings_.end() ? Surroundings() : found->second};
}

Addresses::Target Addresses::WithMemoryOperands(Target target, size_t position) const {
  const Instruction& inst = t_.inst();
  const Word mask = position < inst.size() ? inst[position] : 0;
  if ((mask & spv::MemoryAccessVolatileMask) != 0) target.around.is_volatile = true;
  if ((mask & spv::MemoryAccessAlignedMask) != 0 && inst[position + 1] != 0) {
    target.base_alignment = inst[position + 1];
  }
  return target;
}

// SPIR-V's indices are signed.
void Addresses::Advance(Target& target, Value index, Word stride) {
  if (!t_.TypeInfo(index).is_scalar()) t_.inst().Reject("an index is not an integer");
  index = t_.Signed(index);
  if (const std::optional<int64_t> known = t_.module().IntegerOf(index)) {
    target.offset += static_cast<uint64_t>(*known) * stride;
    return;
  }
  const Value bytes =
      t_.Apply(Op::kMul, {t_.Convert(ir::kU64, index), t_.module().Integer(ir::kU64, stride)});
  target.base = t_.Apply(Op::kAdd, {target.base, bytes});
  target.base_alignment = std::gcd<uint64_t>(target.base_alignment, stride);
}

Addresses::Target Addresses::PartOf(Target target, Value index) {
  Context& context = t_.context();
  const Instruction& type = *target.type;
  Surroundings& around = target.around;
  context.Spend(1, t_.inst());
  const auto size_of = [&](const Instruction& lanes) {
    return t_.types()[t_.types().ScalarOf(context.types.ValueType(lanes))].size;
  };

  uint32_t member = 0;
  if (type.op == spv::OpTypeStruct) {
    member = t_.MemberNumber(type, index);
    const Decorations& own = context.annotations.OfMember(type.result, member);
    if (!own.offset) type.Reject("a member in a buffer needs an Offset");
    target.offset += *own.offset;
    // There is no variable to mark as coherent, and a volatile access is coherent too.
    around = {.matrix_stride = own.matrix_stride.value_or(0),
              .row_major = own.row_major,
              .is_volatile = around.is_volatile || own.is_volatile || own.coherent};
  } else if (type.op == spv::OpTypeArray || type.op == spv::OpTypeRuntimeArray) {
    const std::optional<Word> stride = context.annotations.Of(type.result).array_stride;
    if (!stride) type.Reject("an array in a buffer needs an ArrayStride");
    Advance(target, index, *stride);
  } else if (type.op == spv::OpTypeMatrix) {
    if (around.matrix_stride == 0) t_.inst().Unsupported("the address of a matrix in no struct");
    Advance(target, index, around.row_major ? size_of(type) : around.matrix_stride);
    if (around.row_major) around.lane_stride = around.matrix_stride;
  } else if (type.op == spv::OpTypeVector) {
    Advance(target, index, around.lane_stride != 0 ? around.lane_stride : size_of(type));
  } else {
    t_.inst().Reject("it has too many indices");
  }
  target.type = &context.types.PartOf(type, member);
  return target;
}

Value Addresses::AddressOf(const Target& target) {
  if (target.offset == 0) return target.base;
  return t_.Apply(Op::kAdd, {target.base, t_.module().Bits(ir::kU64, target.offset)});
}

Value Addresses::PointerTo(const Target& target) {
  const TypeId type = t_.context().types.ValueType(*target.type);
  if (t_.types()[type].of_bools()) target.type->Reject("a buffer cannot hold a bool");
  return t_.Apply(Op::kIntegerToPointer, t_.types().Pointer(Space::kStorage, type),
                  {AddressOf(target)});
}

// Metal would access a fourth lane beside a vector of three.
bool Addresses::IsOneAccess(const Target& target) {
  const ir::Type type = t_.types()[t_.context().types.ValueType(*target.type)];
  if (!type.is_vector()) return type.is_scalar();
  return type.count != 3 && target.around.lane_stride == 0 && !target.around.is_volatile &&
         target.base_alignment % type.alignment == 0 && target.offset % type.alignment == 0;
}

Value Addresses::Load(const Target& target) {
  if (IsOneAccess(target)) {
    return t_.Apply(Op::kLoad, {PointerTo(target)},
                    target.around.is_volatile ? Flags::kVolatile : Flags::kNone);
  }
  const TypeId type = t_.context().types.ValueType(*target.type);
  return ir::BuildFromParts(t_, type, NeedsLoop(t_.types()[type]),
                            [&](Value index) { return Load(PartOf(target, index)); });
}

void Addresses::Store(const Target& target, Value value) {
  if (IsOneAccess(target)) {
    t_.Apply(Op::kStore, {PointerTo(target), value},
             target.around.is_volatile ? Flags::kVolatile : Flags::kNone);
    return;
  }
  const TypeId type = t_.TypeOf(value);
  ir::ForEachPart(t_, type, NeedsLoop(t_.types()[type]), [&](Value index) {
    const Value part = ir::ExtractPart(t_, value, index);
    Store(PartOf(target, index), part);
  });
}

// A copy is a chain without indices.
Value Addresses::TranslateChain() {
  const Instruction& inst = t_.inst();
  Target target = FirstOperand();
  size_t position = 1;
  if (HasElementOperand(inst.op)) {
    const std::optional<Word> stride =
        t_.context().annotations.Of(TypeOfId(inst[0]).result).array_stride;
    if (!stride) inst.Reject("its pointer's type needs an ArrayStride");
    Advance(target, t_.Operand(position++), *stride);
  }
  for (; position < inst.size(); ++position) target = PartOf(target, t_.Operand(position));
  surroundings_[inst.result] = target.around;
  return AddressOf(target);
}

Value Addresses::Translate() {
  const spv::Op op = t_.inst().op;
  if (op == spv::OpLoad) return Load(WithMemoryOperands(FirstOperand(), 1));
  if (IsAtomicOp(op)) return TranslateAtomic(t_, PointerTo(FirstOperand()));
  if (op != spv::OpStore) return TranslateChain();
  const Target target = WithMemoryOperands(FirstOperand(), 2);
  const Value value = t_.Operand(1);
  Store(target, t_.As(t_.context().types.ValueType(*target.type), value));
  return {};
}

}  // namespace refract::spirv_reader
