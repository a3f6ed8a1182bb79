// Turns MSL text into C++ for the CPU. kernel_side/prelude.h does most of that with macros; this
// rewrites what macros cannot reach, and reads each kernel's attributes. Lines keep their numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace refract::runtime::metal_cpu {

// What messages call the MSL text.
inline constexpr std::string_view kProgramName = "program.metal";

struct KernelParameter {
  std::string name;
  std::string attribute;         // Such as "buffer" or "thread_position_in_grid".
  std::optional<uint32_t> slot;  // The attribute's argument.
};

struct Kernel {
  std::string name;  // As a host asks for it.
  std::string qualified_name;
  std::optional<uint32_t> max_threads;
  std::vector<KernelParameter> parameters;
};

struct Translation {
  std::string code;
  std::vector<Kernel> kernels;  // In the order of abi::Exports::kernels.
  bool has_packed_structs = false;
};

// Throws Unsupported for a kernel parameter that the driver cannot supply.
Translation Translate(std::string_view msl);

}  // namespace refract::runtime::metal_cpu
