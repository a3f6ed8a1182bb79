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
#include <string_view>

#include "base/diagnostics.h"
#include "ir/module.h"

namespace refract::test {

struct PassInput {
  ir::Module& module;
  std::string_view text;  // The file's first half.
  SourceSet& sources;     // The module's spans point into these.
};

// Registers a test for each file, or one that fails if there is none. Construct it at namespace
// scope, so that the tests exist before main runs.
class PassFiles {
 public:
  PassFiles(const std::string& folder, const std::function<void(const PassInput&)>& pass);
};

}  // namespace refract::test
