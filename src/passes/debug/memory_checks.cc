#include "passes/debug/memory_checks.h"

#include <algorithm>

#include "base/concat.h"
#include "ir/op_table.h"
#include "ir/ops/formula.h"
#include "passes/debug/helpers.h"

namespace refract::passes::debug {

using enum ir::Op;
namespace layout = fault_layout;

struct MemoryChecks::Access {
  bool may_be(Space other) const { return space == other || space == Space::kGeneric; }
  std::string_view noun() const {
    if (ir::kAtomicOps.Has(op)) return "atomic operation";
    return op == kStore ? "write" : "read";
  }

  InstId inst;
  Op op;
  Space space;
  ir::Type type;
  Place place;
};

MemoryChecks::MemoryChecks(ReportBuffer& buffer, FaultSlot& faults, FaultSlot& unwritten_reads,
                           RaceChecks& races)
    : buffer_(buffer),
      faults_(faults),
      unwritten_reads_(unwritten_reads),
      races_(races),
      written_(buffer.module()),
      is_workgroup_zeroed_(std::ranges::any_of(
          buffer.module().globals, [&](GlobalId id) { return buffer.module()[id].zeroed; })),
      lost_track_(AddPrivate(buffer.module(), "lost_track", ir::kBool)) {}

void MemoryChecks::Check(Builder& builder, InstId inst, Place place, const Uses& uses) {
  const ir::Function& function = builder.function();
  const ir::Type pointer = builder.TypeInfo(function.operand(inst, 0));
  Access access = {inst, function.op(inst), pointer.space, builder.types()[pointer.element], place};
  if (access.type.size == 0) return;
  Value is_inside;
  if (buffer_.is_for_kernels()) {
    is_inside = CheckRange(builder, access);
    NoteIfUntracked(builder, access);
  }
  if (!builder.module().IsZero(place.shadow)) {
    if (is_inside) {
      access.place.shadow = builder.Emit(kSelect, {is_inside, place.shadow, builder.U32(0)});
    }
    const Value in_private = CheckPrivate(builder, access);
    const Value in_shared = CheckShared(builder, access);
    for (const Value is_unwritten : {in_private, in_shared}) {
      if (is_unwritten) ReportUnwritten(builder, access, is_unwritten, uses);
    }
  }
  if (is_inside) RunOnlyIf(builder, inst, is_inside);
}

// Returns whether the access is inside its object, or no value if that needs no test.
Value MemoryChecks::CheckRange(Builder& builder, const Access& access) {
  ir::Module& module = builder.module();
  const std::optional<int64_t> offset = module.IntegerOf(access.place.offset);
  const std::optional<int64_t> size = module.IntegerOf(access.place.size);
  if (size == layout::kUnknownSize || (offset && size && *offset + access.type.size <= *size)) {
    return {};
  }
  const auto body = [&](Builder& b, Values x) {
    const ir::Formula f(b);
    const Place place = Place::Unpack(b, x[0]);
    const Value fits = f(kAnd, {f(kLe, {place.offset, place.size}),
                                f(kLe, {x[1], f(kSub, {place.size, place.offset})})});
    const Value is_inside = f(kOr, {fits, f(kEq, {place.size, b.U32(layout::kUnknownSize)})});
    b.IfThen(f(kNot, {is_inside}), [&] {
      faults_.Record(b, {.message = x[2], .words = {place.offset, place.name, place.size}});
    });
    b.Emit(kReturn, {is_inside});
  };
  const FunctionId check = DefineOnce(
      check_range_, module, "check_range", ir::kBool,
      {{"place", module.types.Vector(ir::kU32, 4)}, {"bytes", ir::kU32}, {"message", ir::kU32}},
      body);
  const Value message = buffer_.AddMessage(
      builder.span(), Concat("this ", access.type.size, "-byte ", access.noun(),
                             " is out of range: it is at byte %d of %s, whose size is %u"));
  return builder.Call(check, {access.place.Pack(builder), builder.U32(access.type.size), message});
}

// After a write that we cannot follow, any memory of that kind may have been written.
void MemoryChecks::NoteIfUntracked(Builder& builder, const Access& access) {
  const bool is_private = access.may_be(Space::kFunction);
  const bool is_workgroup = access.may_be(Space::kWorkgroup);
  if (access.op == kLoad || (!is_private && !is_workgroup)) return;
  const Value is_unknown =
      ir::Formula(builder)(kEq, {access.place.size, builder.U32(layout::kUnknownSize)});
  if (builder.module().IsZero(is_unknown)) return;
  builder.IfThen(is_unknown, [&] {
    if (is_private) builder.Store(lost_track_, builder.module().Bool(true));
    if (is_workgroup) {
      buffer_.Atomic(builder, kAtomicStore, builder.U32(layout::kLostTrack), {builder.U32(1)});
    }
  });
}

// This and CheckShared return whether the access reads unwritten memory, or no value if it cannot.
Value MemoryChecks::CheckPrivate(Builder& builder, const Access& access) {
  if (!access.may_be(Space::kFunction)) return {};
  const bool is_short = WrittenBytes::IsShort(access.type) &&
                        !Has(builder.function()[access.inst].flags, Flags::kUnaligned);
  if (access.op != kLoad) {
    written_.Write(builder, access.place, access.type.size, is_short);
    return {};
  }
  if (!is_short) return {};
  return builder.Emit(kAnd, {written_.IsUnwritten(builder, access.place, access.type.size),
                             builder.Emit(kNot, {builder.Load(lost_track_)})});
}

Value MemoryChecks::CheckShared(Builder& builder, const Access& access) {
  using Kind = RaceChecks::Kind;
  if (!access.may_be(Space::kStorage) && !access.may_be(Space::kWorkgroup)) return {};
  RaceChecks::Access shared = {.place = access.place, .bytes = access.type.size};
  if (access.op == kAtomicStore || access.op == kAtomicExchange) shared.kind = Kind::kAtomicStore;
  if (access.op == kStore) {
    shared.kind = Kind::kWrite;
    shared.hash = races_.Hash(builder, builder.function().operand(access.inst, 1));
  }
  shared.message = buffer_.AddMessage(
      builder.span(), Concat("data race: no barrier orders this ", access.noun(),
                             ", at byte %u of %s, with another invocation's access"));
  shared.note = buffer_.AddMessage(
      builder.span(),
      Concat("the other access is this ", access.noun(), ", in invocation (%u, %u, %u)"),
      Severity::kNote);
  const Value is_unwritten = races_.Check(builder, shared);
  if (shared.kind != Kind::kRead || !access.may_be(Space::kWorkgroup) || is_workgroup_zeroed_) {
    return {};
  }
  const auto has_kept_track = [&] {
    const Value lost = buffer_.Atomic(builder, kAtomicLoad, builder.U32(layout::kLostTrack));
    return builder.Emit(kEq, {lost, builder.U32(0)});
  };
  return builder.IfElse(is_unwritten, ir::kBool, has_kept_track,
                        [&] { return builder.module().Bool(false); });
}

void MemoryChecks::ReportUnwritten(Builder& builder, const Access& access, Value is_unwritten,
                                   const Uses& uses) {
  // A copy of a struct or an array, whole or byte by byte, may include what was never written.
  const InstId user = uses.OnlyUser(access.inst);
  const bool copies_byte = access.type.size == 1 && user && builder.function().op(user) == kStore;
  const bool is_unused = access.op == kLoad && !uses.FirstUser(access.inst);
  if (access.type.is_struct() || access.type.is_array() || copies_byte || is_unused) return;
  builder.IfThen(uses.IfUsed(builder, access.inst, [&] { return is_unwritten; }), [&] {
    const Value message = buffer_.AddMessage(
        builder.span(), "this reads memory that was never written, at byte %u of %s");
    unwritten_reads_.Record(
        builder, {.message = message, .words = {access.place.offset, access.place.name}});
  });
}

}  // namespace refract::passes::debug
