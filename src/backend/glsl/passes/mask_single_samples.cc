#include "backend/glsl/passes/mask_single_samples.h"

#include <algorithm>

#include "backend/text/passes/polyfills.h"
#include "passes/shader/emulate_demotion.h"

namespace refract::glsl {

void MaskSingleSamples(ir::Module& module) {
  const auto is_mask = [&](GlobalId id) {
    return module[id].varying.role == ir::OutputRole::kSampleMask;
  };
  if (std::ranges::none_of(module.globals, is_mask)) return;
  passes::DiscardOnReturn(module, module[module.entry_points.front().function], [](Builder& b) {
    return text::CallIntrinsic(b, "(gl_NumSamples <= 1 && (gl_SampleMask[0] & 1) == 0)", ir::kBool,
                               {});
  });
}

}  // namespace refract::glsl
