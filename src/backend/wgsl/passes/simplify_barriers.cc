#include "backend/wgsl/passes/simplify_barriers.h"

#include <algorithm>
#include <optional>

#include "backend/wgsl/passes/needed_fences.h"
#include "frontend/wgsl/uniformity/uniformity.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::wgsl_writer {
namespace {

constexpr Flags kMemories[] = {Flags::kWorkgroupMemory, Flags::kStorageMemory,
                               Flags::kTextureMemory};

// Without an atomic or a volatile access, a program cannot build its own way to wait.
bool HasSignals(ir::Module& module) {
  bool found = false;
  constexpr ir::OpSet kAccesses = ir::kAtomicOps | ir::OpSet{Op::kLoad, Op::kStore};
  ir::ForEach(module, kAccesses, [&](Builder& builder, InstId inst) {
    const ir::Inst record = builder.function()[inst];
    found |= ir::kAtomicOps.Has(record.op) || Has(record.flags, Flags::kVolatile);
  });
  return found;
}

void RequireNoNeedOfFences(ir::Module& module) {
  const std::optional<NeededFence> needed =
      HasSignals(module) ? FindNeededFence(module) : std::nullopt;
  if (!needed) return;
  Refuse(needed->span,
         needed->is_barrier
             ? "WGSL has no barrier for the whole device, and other workgroups could observe this "
               "one's order through atomics"
             : "WGSL has no memory fence and only relaxed atomics, and other invocations could "
               "observe the order that this asks for");
}

// Returns the memory that the fences ordered.
Flags RemoveFences(ir::Module& module) {
  Flags fenced = Flags::kNone;
  ir::ForEach(module, {Op::kFence}, [&](Builder& builder, InstId fence) {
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
  RequireNoNeedOfFences(module);
  const Flags fenced = RemoveFences(module);
  ir::ForEach(module, {Op::kBarrier}, [&](Builder& builder, InstId barrier) {
    const Flags flags = builder.function()[barrier].flags | fenced;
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
