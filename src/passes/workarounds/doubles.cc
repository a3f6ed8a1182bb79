#include "passes/workarounds/doubles.h"

#include "base/kernel_words.h"
#include "passes/workarounds/vulkan_rows.h"

namespace refract::workarounds {

DoubleRemedies RemediesForDoubles(const Options& options) {
  const bool can_demote = options.target == Target::kMsl || IsShaderText(options.target);
  if (can_demote && options.msl_demote_doubles) return {.demotes = true};
  if (!options.features.Has(Feature::kFp64)) return {};
  // Vulkan 1.1's SPIR-V cannot ask for the mode that keeps subnormals.
  const bool asks_device =
      options.features.Has(Feature::kSubnormals) && options.vulkan != VulkanVersion::k1_1;
  return {.rounds_division = IsOn(kDoubleDivision, options),
          .keeps_subnormals = IsOn(kSubnormalDoubles, options) && !asks_device};
}

}  // namespace refract::workarounds
