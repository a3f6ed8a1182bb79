#include "passes/kernel/split_wide_barriers.h"

#include "ir/rewrite.h"

namespace refract::passes {

void SplitWideBarriers(ir::Module& module) {
  ir::ForEach(module, {Op::kBarrier, Op::kSubgroupBarrier},
              [](ir::Builder& builder, ir::InstId barrier) {
                constexpr Flags kScopes = Flags::kWorkgroupScope | Flags::kDeviceScope;
                const Flags flags = builder.function()[barrier].flags;
                if (!Has(flags, kScopes)) return;
                builder.function().SetFlags(barrier, Without(flags, kScopes));
                const Flags fence = Without(flags, Flags::kWorkgroupScope);
                builder.Emit(Op::kFence, {}, fence);
                builder.MoveAfter(barrier);
                builder.Emit(Op::kFence, {}, fence);
              });
}

}  // namespace refract::passes
