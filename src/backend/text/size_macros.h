// A kernel's launch chooses its workgroup size and the sizes of its local memory. HLSL and GLSL
// have no specialization constants, so there the host defines a macro for each.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "ir/module.h"

namespace refract::text {

// Returns the text of the three sides, each after its label.
std::string WorkgroupSizeText(const ir::Module& module, const ir::EntryPoint& entry,
                              const std::array<std::string_view, 3>& labels);

// Returns the text of the count of an array that is not runtime-sized.
std::string CountText(const ir::Module& module, const ir::Type& array);

// Returns the lines that give each macro its default.
std::string DefineSizeMacros(const ir::Module& module);

}  // namespace refract::text
