// The builtins that are written in OpenCL C, as the build lowered them to IR.
#pragma once

#include <span>
#include <string_view>

namespace refract::opencl_library {

struct ArchivedFunction {
  std::string_view name;     // The function's name, then the type it was compiled for: "Exp_f32".
  std::string_view callees;  // The names of those that it calls directly, a space after each.
  std::string_view text;     // As ir::Print gives it.
};

// In order of name.
using Archive = std::span<const ArchivedFunction>;

// The build generates its definition, in the target refract_opencl_archive.
Archive EmbeddedArchive();

}  // namespace refract::opencl_library
