#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "refract/options.h"

namespace refract::opencl {

// What clBuildProgram's options and the device's features mean to the parser and to lowering.
struct BuildOptions {
  std::vector<std::string> clang_arguments;
  bool may_reassociate = false;   // Float arithmetic need not be done as written.
  bool finite_math = false;       // There are no infinities or NaNs.
  bool fast_builtins = false;     // The hardware's accuracy is enough.
  bool may_flush = false;         // Subnormal doubles may count as zero.
  bool emulates_denorms = false;  // Library code keeps them, whatever the device does.
  bool has_subgroups = false;
};

// Reports an option that OpenCL does not define, and then gives nothing.
std::optional<BuildOptions> ParseBuildOptions(const Options& options, Diagnostics& diagnostics);

}  // namespace refract::opencl
