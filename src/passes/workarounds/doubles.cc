#include "passes/workarounds/doubles.h"

#include "passes/workarounds/vulkan_rows.h"

namespace refract::workarounds {

DoubleRemedies RemediesForDoubles(const Options& options) {
  if (options.target == Target::kMsl && options.msl_demote_doubles) return {.demotes = true};
  if (!options.features.Has(Feature::kFp64)) return {};
  // Vulkan 1.1's SPIR-V cannot ask for the mode that keeps subnormals.
  const bool asks_device =
      options.features.Has(Feature::kSubnormals) && options.vulkan != VulkanVersion::k1_1;
  return {.rounds_division = IsOn(kDoubleDivision, options),
          .keeps_subnormals = IsOn(kSubnormalDoubles, options) && !asks_device};
}

}  // namespace refract::workarounds
