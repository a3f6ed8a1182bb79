// Tests a pass as text in, text out. Each `.rir` file in a folder is one test:
//
//   // What this file shows.
//   <a module>
//   // EXPECT:
//   <the module after the pass, or "error: " and the message with which the pass refuses it>
//
// Both halves are validated. `--update` rewrites the expected half.
#pragma once

#include <functional>
#include <string>

#include "ir/module.h"

namespace refract::test {

// At namespace scope: `const PassFiles kPasses[] = {{"clamp_indices", passes::ClampIndices}};`
class PassFiles {
 public:
  PassFiles(const std::string& folder, const std::function<void(ir::Module&)>& pass);
};

}  // namespace refract::test
