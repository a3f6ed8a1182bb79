// The frontend folder has one folder for each source language. Start at its frontend.h. This header
// declares what every front end returns.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/module.h"
#include "refract/reflection.h"

namespace refract {

// What a host may ask about an OpenCL C kernel, and the IR has no use for.
struct KernelDeclaration {
  std::string name;
  std::string attributes;
  std::vector<ParameterDeclaration> parameters;
};

struct ParsedProgram {
  std::optional<ir::Module> module;  // Absent if the target is an object.
  std::vector<std::string> included_files;

  // The rest is for OpenCL C.
  bool needs_object = true;  // A caller clears it to save the making of `object`.
  std::string object;
  std::vector<KernelDeclaration> kernels;
};

}  // namespace refract
