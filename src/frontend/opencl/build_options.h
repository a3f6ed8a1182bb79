#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "refract/options.h"

namespace refract::opencl {

// What clBuildProgram's options and the device's features mean to the parser and to lowering.
struct BuildOptions {
  std::vector<std::string> clang_arguments;
  bool may_reassociate = false;   // Float arithmetic may be reordered.
  bool finite_math = false;       // We may assume that there are no infinities or NaNs.
  bool fast_builtins = false;     // Builtins may use the hardware's less accurate instructions.
  bool may_flush = false;         // Subnormal doubles may count as zero.
  bool emulates_denorms = false;  // Library code must keep subnormals, even if the device flushes.
  bool demotes_doubles = false;
  bool has_subgroups = false;
  bool rounds_float_division = false;      // Division and sqrt of floats are correctly rounded.
  bool allows_non_uniform_groups = false;  // The local size need not divide the global size.
  bool launches_in_parts = false;          // See emit/launch_shape.h.
};

// Returns nothing, after reporting an error, if an option is unknown or unsupported.
std::optional<BuildOptions> ParseBuildOptions(const Options& options, Diagnostics& diagnostics);

}  // namespace refract::opencl
