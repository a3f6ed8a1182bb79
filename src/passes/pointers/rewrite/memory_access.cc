// The half of InstanceWriter that turns uses of memory into typed accesses to variables.

#include <algorithm>
#include <numeric>

#include "base/budget.h"
#include "base/error.h"
#include "passes/pointers/rewrite/instance_writer.h"
#include "passes/pointers/rewrite/word_atomics.h"
#include "passes/pointers/rewrite/word_memory.h"

namespace refract::passes::pointers {
namespace {

// An alignment above that of a vector of four words allows no wider access.
constexpr uint32_t kMaxAlignment = 16;

// Returns a view of device memory that starts `lead` bytes before the address.
WordMemory::View DeviceView(Builder& builder, PlainTypes& plain, Address address, ByteOffset lead,
                            ir::Access access) {
  address.offset = ByteOffset::OfBytes(
      builder.Emit(Op::kSub, {address.offset.Bytes(builder), lead.Bytes(builder)}));
  const Value start = builder.Bitcast(ir::kU64, ToVector(builder, address));
  return [&builder, &plain, start, access](TypeId cell) {
    if (!plain.Suits(cell, Space::kStorage)) return Value();
    Types& types = builder.types();
    return builder.Emit(Op::kIntegerToPointer,
                        types.Pointer(Space::kDevice, types.RuntimeArray(cell), access), {start});
  };
}

}  // namespace

void InstanceWriter::RewriteVar(InstId inst) {
  const Target target = TargetsOf(inst).only();
  SetAddress(inst, AddressOf(target));
  if (source_[inst].operand_count == 0) return;

  RootStorage& storage = resolution_.storage;
  const Value variable = storage.Variable(builder_, target.root);
  const Value initial = source_.operand(inst, 0);
  if (module_.IsKnown(initial)) {
    builder_.Store(variable, storage.InitialValue(target.root, initial));
  } else if (points_to_[target.root].is_words()) {
    WordMemory(builder_, variable).Store(Twin(initial), {}, kMaxAlignment);
  } else {
    builder_.Store(variable, Twin(initial));
  }
}

// A union's members overlap, so we store the value into a temporary array of words, and load the
// result from there.
void InstanceWriter::RewriteUnionOp(InstId inst) {
  const Op op = source_.op(inst);
  const TypeId whole = SourceType(op == Op::kExtract ? source_.operand(inst, 0) : inst);
  WordMemory memory(builder_, builder_.Var(WordsFor(module_, whole)));
  memory.Store(Twin(source_.operand(inst, 0)), {}, kMaxAlignment);
  if (op == Op::kInsert) memory.Store(Twin(source_.operand(inst, 2)), {}, kMaxAlignment);
  SetResult(inst, memory.Load(resolution_.plain.Twin(SourceType(inst)), {}, kMaxAlignment));
}

void InstanceWriter::RewriteMemoryOp(InstId inst) {
  const Targets targets = TargetsOf(source_.operand(inst, 0));
  SmallVector<RootId> roots;
  for (const Target& target : targets) {
    if (IsMemory(target.root)) roots.push_back(target.root);
  }
  if (roots.empty() && targets.Find(kForgedRoot) != nullptr) {
    Refuse(source_.span_of(inst),
           "this pointer to local or private memory is made from a number, but the kernel never "
           "turns the address of such memory into one");
  }
  RequireWithin(roots.size(), limits::kMaxPointerRoots,
                "this pointer may point into more variables", source_.span_of(inst));

  ValueList values;
  for (uint32_t i = 1; i < source_[inst].operand_count; ++i) {
    values.push_back(Twin(source_.operand(inst, i)));
  }
  SetResult(inst, Dispatch(inst, roots, values));
}

// Emits a branch on the tag, with one access for each root. Using a null pointer is undefined, so
// the last root needs no test.
Value InstanceWriter::Dispatch(InstId inst, std::span<const RootId> roots,
                               const ValueList& values) {
  const TypeId type = resolution_.plain.Twin(SourceType(inst));
  if (roots.empty()) return type == ir::kVoid ? Value() : module_.Zero(type);
  const auto access = [&] {
    const RootId root = roots.front();
    return points_to_[root].is_words() ? AccessWords(inst, root, values)
                                       : AccessTyped(inst, root, values);
  };
  if (roots.size() == 1) return access();

  const auto rest = [&] { return Dispatch(inst, roots.subspan(1), values); };
  return builder_.IfElse(PointsInto(source_.operand(inst, 0), roots.front()), type, access, rest);
}

Value InstanceWriter::AccessTyped(InstId inst, RootId root, const ValueList& values) {
  const auto route = *points_to_.FindRoute(instance_, source_.operand(inst, 0), root);
  Value pointer = resolution_.storage.Variable(builder_, root);
  ByteOffset offset = AddressOf(route.base).offset;
  for (const PathStep& step : route.path) {
    Value index = module_.U32(step.index);
    if (step.stride != 0) {
      index = offset.Quotient(builder_, step.stride);
      offset = ByteOffset::OfBytes(offset.Remainder(builder_, step.stride));
    }
    pointer = builder_.Emit(Op::kAccess, {pointer, index});
  }
  for (const InstId access : route.accesses) {
    pointer = builder_.Emit(Op::kAccess, {pointer, Twin(source_.operand(access, 1))});
  }

  ValueList operands = {pointer};
  operands.insert(operands.end(), values.begin(), values.end());
  return builder_.Emit(source_.op(inst), operands, Without(source_[inst].flags, Flags::kUnaligned));
}

Value InstanceWriter::AccessWords(InstId inst, RootId root, const ValueList& values) {
  const Op op = source_.op(inst);
  const Value pointer = source_.operand(inst, 0);
  const TypeId pointee = module_.types.Pointee(SourceType(pointer));
  const uint32_t alignment = AlignmentOf(inst, root);
  const Address address = AddressOf(pointer);
  ByteOffset offset = address.offset;
  WordMemory::View view = [&](TypeId cell) {
    return resolution_.storage.View(builder_, root, cell);
  };
  const bool is_volatile = Has(source_[inst].flags, Flags::kVolatile);
  if (root == kDeviceRoot) {
    // Without narrow storage we reach bytes through their words, so the view must start at a word.
    const bool can_start_here =
        alignment >= 4 || (resolution_.plain.Suits(ir::kU8, Space::kStorage) &&
                           resolution_.plain.Suits(ir::kU16, Space::kStorage));
    offset = can_start_here ? ByteOffset() : ByteOffset::OfBytes(offset.Remainder(builder_, 4));
    const bool is_read_only = !is_volatile && resolution_.read_only.Has(source_id_, pointer);
    view = DeviceView(builder_, resolution_.plain, address, offset,
                      is_read_only ? ir::Access::kRead : ir::Access::kReadWrite);
  }
  WordMemory memory(builder_, view, is_volatile ? Flags::kVolatile : Flags::kNone);

  if (op == Op::kLoad) {
    return memory.Load(resolution_.plain.Twin(pointee), offset, alignment);
  }
  if (op == Op::kStore) {
    memory.Store(values[0], offset, alignment);
    return {};
  }
  const TypeId type = values.empty() ? SourceType(inst) : builder_.TypeOf(values[0]);
  if (!resolution_.plain.Suits(type, Space::kFunction)) {
    RefuseForLackOf(Feature::kInt64, source_.span_of(inst), "a 64-bit atomic needs");
  }
  return AtomicOnWords(builder_, memory, op, type, offset, values);
}

// Returns the alignment that the pointee's type promises, unless the known offsets prove a higher
// one or contradict it.
uint32_t InstanceWriter::AlignmentOf(InstId inst, RootId root) const {
  const Value pointer = source_.operand(inst, 0);
  const Congruence bytes = TargetsOf(pointer).Find(root)->bytes;
  const auto proven =
      static_cast<uint32_t>(std::gcd(std::gcd(bytes.offset, bytes.stride), int64_t{kMaxAlignment}));
  if (Has(source_[inst].flags, Flags::kUnaligned)) return proven;

  const TypeId pointee = module_.types.Pointee(SourceType(pointer));
  const uint32_t promised = std::min(module_.types[pointee].alignment, kMaxAlignment);
  const bool is_possible = bytes.offset % std::gcd(bytes.stride, int64_t{promised}) == 0;
  return is_possible ? std::max(promised, proven) : proven;
}

}  // namespace refract::passes::pointers
