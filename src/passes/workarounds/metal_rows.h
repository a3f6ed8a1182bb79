// The faults of Metal's compilers and drivers that we work round.
#pragma once

#include <initializer_list>

#include "passes/workarounds/workaround.h"

namespace refract::workarounds {

// Every row above, in the order of the docs.
inline constexpr std::initializer_list<const Workaround*> kMetalRows = {};

}  // namespace refract::workarounds
