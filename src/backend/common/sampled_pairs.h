#pragma once

#include <utility>
#include <vector>

#include "ir/module.h"

namespace refract {

using TextureAndSampler = std::pair<ir::GlobalId, ir::GlobalId>;

// Returns the textures and samplers that each entry point uses together, in order of declaration.
// It follows them through the parameters of functions.
std::vector<std::vector<TextureAndSampler>> FindSampledPairs(const ir::Module& module);

}  // namespace refract
