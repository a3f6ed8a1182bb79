// The parts of DescribeInterface that say what a shader's pipeline needs beyond names and types.
#pragma once

#include <span>

#include "backend/common/sampled_pairs.h"
#include "ir/module.h"

namespace refract {

// Fills in the layout's view of a resource, as if it were used with no other. `pointer` is the type
// of its global.
void DescribeLayout(const ir::Types& types, TypeId pointer, Resource& resource);

// Lists the pairs, and narrows the types of their textures and samplers to suit them.
void DescribeSampling(const ir::EntryPoint& entry, std::span<const TextureAndSampler> pairs,
                      EntryPoint& described);

void DescribeBuiltInInputs(const ir::OpSet& used, EntryPoint& described);
void DescribeBuiltInOutput(const ir::Module& module, const ir::Global& output,
                           EntryPoint& described);

KeptSize DescribeKeptSize(const ir::Module& module, Value size);

}  // namespace refract
