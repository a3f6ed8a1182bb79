// The builtins that are written in OpenCL C, in source/. The build lowers them to IR and embeds the
// IR's text.
#pragma once

#include <span>
#include <string_view>

namespace refract::opencl_library {

struct ArchivedFunction {
  std::string_view name;     // The name and the type that it was compiled for: "Exp_f32".
  std::string_view callees;  // Its direct callees' names, each followed by a space.
  std::string_view text;     // The function's IR, as ir::Print writes it.
};

// Sorted by name.
using Archive = std::span<const ArchivedFunction>;

// The build generates its definition, in the target refract_opencl_archive.
Archive EmbeddedArchive();

}  // namespace refract::opencl_library
