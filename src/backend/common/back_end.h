// The backend folder has one folder for each target, and each exports one BackEnd. Start at a
// target's list of passes, as in spirv/spirv.cc. The text targets share the printer in text/,
// and this folder has what all targets share.
#pragma once

#include <string>

#include "base/source_set.h"
#include "ir/pass.h"

namespace refract {

struct BackEnd {
  // Rewrites a module until the target has a counterpart for each instruction.
  ir::Pipeline pipeline;
  // Prints the result. Refuses a module that needs a feature which the options lack.
  std::string (*write)(ir::Module& module, const Options& options, SourceSet& sources);
};

}  // namespace refract
