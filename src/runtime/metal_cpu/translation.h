// Turns MSL text into C++ for the CPU. kernel_side/prelude.h does most of that with macros; this
// rewrites what macros cannot reach, and adds a launcher for each function. Lines keep their
// numbers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/metal_cpu/signature.h"

namespace refract::runtime::metal_cpu {

// What messages call the MSL text.
inline constexpr std::string_view kProgramName = "program.metal";

struct Translation {
  std::string code;
  std::vector<Function> functions;  // In the order of abi::Exports::launchers.
  bool has_packed_structs = false;
};

// Throws Unsupported for a parameter that the driver cannot supply.
Translation Translate(std::string_view msl);

}  // namespace refract::runtime::metal_cpu
