#include "passes/debug/workgroup_state.h"

#include "base/fault_layout.h"
#include "ir/ops/formula.h"
#include "passes/debug/helpers.h"

namespace refract::passes::debug {

using enum ir::Op;
namespace layout = fault_layout;

WorkgroupState::WorkgroupState(ReportBuffer& buffer, uint32_t granule)
    : buffer_(buffer),
      granule_(granule),
      grid_(AddPrivate(buffer.module(), "grid", buffer.module().types.Vector(ir::kU32, 4))),
      region_(AddPrivate(buffer.module(), "shadow_region", ir::kU32)) {}

// The count stops at a size that never fits, so that a sum of a few cannot wrap.
Value WorkgroupState::WordsFor(Builder& builder, Value bytes) const {
  constexpr uint32_t kMostCells = (1U << 27) / layout::kCellWords;
  const ir::Formula f(builder);
  const Value whole = f(kMin, {f(kDiv, {bytes, builder.U32(granule_)}), builder.U32(kMostCells)});
  return f(kMul, {f(kAdd, {whole, builder.U32(1)}), builder.U32(layout::kCellWords)});
}

void WorkgroupState::BeginEntryPoint(Builder& builder) {
  const ir::Formula f(builder);
  const Value id = builder.Emit(kWorkgroupId);
  const Value count = builder.Emit(kWorkgroupCount);
  workgroup_ = builder.Extract(id, 2);
  for (const uint32_t axis : {1, 0}) {
    workgroup_ =
        f(kAdd, {f(kMul, {workgroup_, builder.Extract(count, axis)}), builder.Extract(id, axis)});
  }
  const Value size = f.Reduce(kMul, builder.Emit(Op::kWorkgroupSize));
  const Value first = f(kMul, {workgroup_, size});
  builder.Store(grid_, builder.Construct(builder.TypeInfo(grid_).element,
                                         {f(kAdd, {first, builder.Emit(kLocalIndex)}),
                                          f(kMul, {f.Reduce(kMul, count), size}), first, size}));
  next_ = buffer_.Read(builder, layout::kShadowBegin);
  end_ = buffer_.Read(builder, layout::kShadowEnd);
}

Value WorkgroupState::AllocateBuffer(Builder& builder, Value bytes) {
  const ir::Formula f(builder);
  const Value words = WordsFor(builder, bytes);
  const Value fits = f(kLe, {words, f(kSub, {end_, next_})});
  NoteShortage(builder, fits);
  const Value first = f(kSelect, {fits, next_, builder.U32(0)});
  next_ = f(kSelect, {fits, f(kAdd, {next_, words}), next_});
  return first;
}

void WorkgroupState::AllocateRegion(Builder& builder, Value words) {
  const ir::Formula f(builder);
  const Value size = f(kAdd, {words, builder.U32(layout::kWorkgroupWords)});
  const Value fits = f(kLt, {workgroup_, f(kDiv, {f(kSub, {end_, next_}), size})});
  NoteShortage(builder, fits);
  builder.Store(region_,
                f(kSelect, {fits, f(kAdd, {next_, f(kMul, {workgroup_, size})}), builder.U32(0)}));
}

void WorkgroupState::NoteShortage(Builder& builder, Value fits) {
  builder.IfThen(builder.Emit(kNot, {fits}), [&] {
    buffer_.Atomic(builder, kAtomicStore, builder.U32(layout::kShadowIsShort), {builder.U32(1)});
  });
}

}  // namespace refract::passes::debug
