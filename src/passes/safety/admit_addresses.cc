#include "passes/safety/admit_addresses.h"

#include <algorithm>

#include "base/kernel_words.h"
#include "ir/rewrite.h"

namespace refract::passes {

void AdmitAddresses(ir::Module& module, const Options& options) {
  if (std::ranges::any_of(module.entry_points, &ir::EntryPoint::is_kernel)) return;
  ir::ForEach(module, {Op::kIntegerToPointer}, [&](const Builder& builder, InstId inst) {
    const Span span = builder.function().span_of(inst);
    if (IsShaderText(options.target) || options.target == Target::kOpenCl) {
      Refuse(span, "only SPIR-V and MSL output can follow a buffer address");
    }
    if (options.pointers != PointerMode::kAddresses) {
      throw Refusal(DiagnosticCode::kNeedsAddresses, span,
                    "this follows a buffer address (the capability "
                    "PhysicalStorageBufferAddresses), which cannot be bounds-checked, and the "
                    "options do not allow that",
                    /*detail=*/"addresses");
    }
    if (!options.features.Has(Feature::kAddresses)) {
      RefuseForLackOf(Feature::kAddresses, span, "buffer addresses need");
    }
    module.interface.features.Add(Feature::kAddresses);
  });
}

}  // namespace refract::passes
