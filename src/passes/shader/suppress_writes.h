#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "ir/analysis.h"
#include "ir/module.h"

namespace refract::passes {

struct Suppression {
  ir::Value discarded;                  // The flag's address, if any entry point was changed.
  std::vector<ir::FunctionId> shaders;  // The functions of the entry points that were changed.
};

// Keeps a discarded fragment from writing memory, on a target where it goes on running. Each
// discard first sets a private flag, and writes to buffers and textures are skipped while the flag
// is set. This is done for each entry point that discards and for which `is_wanted` holds.
Suppression SuppressWritesOnceDiscarded(
    ir::Module& module, absl::FunctionRef<bool(const ir::CallGraph::Uses&)> is_wanted);

}  // namespace refract::passes
