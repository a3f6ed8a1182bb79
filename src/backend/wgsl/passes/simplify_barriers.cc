#include "backend/wgsl/passes/simplify_barriers.h"

#include <algorithm>
#include <optional>

#include "frontend/wgsl/uniformity/uniformity.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::wgsl_writer {
namespace {

constexpr Flags kMemories[] = {Flags::kWorkgroupMemory, Flags::kStorageMemory,
                               Flags::kTextureMemory};

// Where a program could build its own way to wait for another invocation.
struct Signals {
  bool anywhere = false;
  bool in_storage = false;
};

Signals FindSignals(ir::Module& module) {
  Signals signals;
  constexpr ir::OpSet kAccesses = ir::kAtomicOps | ir::OpSet{Op::kLoad, Op::kStore};
  ir::ForEach(module, kAccesses, [&](Builder& builder, InstId inst) {
    const ir::Inst record = builder.function()[inst];
    if (!ir::kAtomicOps.Has(record.op) && !Has(record.flags, Flags::kVolatile)) return;
    signals.anywhere = true;
    signals.in_storage |=
        builder.TypeInfo(builder.function().operand(inst, 0)).space == Space::kStorage;
  });
  return signals;
}

// Returns the memory that the fences ordered.
Flags RemoveFences(ir::Module& module, Signals signals) {
  Flags fenced = Flags::kNone;
  ir::ForEach(module, {Op::kFence}, [&](Builder& builder, InstId fence) {
    if (signals.anywhere) {
      Refuse(builder.span(), "WGSL has no memory fence, so it cannot order accesses by atomics");
    }
    fenced = fenced | builder.function()[fence].flags;
    builder.function().Remove(fence);
  });
  return fenced;
}

}  // namespace

void SimplifyBarriers(ir::Module& module) {
  if (!ir::MayUse(module, ir::OpsIn(ir::Category::kBarrier))) return;
  ir::ForEach(module, {Op::kSubgroupBarrier}, [](Builder& builder, InstId /*barrier*/) {
    Refuse(builder.span(), "WGSL has no barrier for a subgroup");
  });
  ir::ForEach(module, {Op::kFence, Op::kBarrier}, [](Builder& builder, InstId inst) {
    if (!Has(builder.function()[inst].flags, Flags::kVolatile)) return;
    Refuse(builder.span(), "WGSL has no volatile images");
  });
  const Signals signals = FindSignals(module);
  const Flags fenced = RemoveFences(module, signals);
  ir::ForEach(module, {Op::kBarrier}, [&](Builder& builder, InstId barrier) {
    const Flags flags = builder.function()[barrier].flags | fenced;
    if (Has(flags, Flags::kDeviceScope) && signals.in_storage) {
      Refuse(builder.span(),
             "WGSL's barriers order memory only within a workgroup, but this one orders it for "
             "the device, which the shader's atomics could observe");
    }
    for (const Flags memory : kMemories) {
      const bool is_last_resort = memory == Flags::kWorkgroupMemory &&
                                  !Has(flags, Flags::kStorageMemory | Flags::kTextureMemory);
      if (Has(flags, memory) || is_last_resort) builder.Emit(Op::kBarrier, {}, memory);
    }
    builder.function().Remove(barrier);
  });
  // A kernel's barriers are for MakeBarriersUniform.
  if (std::ranges::any_of(module.entry_points, &ir::EntryPoint::is_kernel)) return;
  if (const std::optional<Span> barrier = wgsl::FindUnprovedBarrier(module)) {
    Refuse(DiagnosticCode::kUniformity, *barrier,
           "WGSL needs proof that every invocation reaches this barrier, but the control flow "
           "depends on a value that may differ between them");
  }
}

}  // namespace refract::wgsl_writer
