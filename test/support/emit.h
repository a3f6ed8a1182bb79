#pragma once

#include <string>

#include "backend/common/back_end.h"
#include "backend/common/describe_interface.h"
#include "base/diagnostics.h"

namespace refract::test {

// Runs a back end on a module that a test has made, and that needs none of the common passes.
inline std::string Emit(const BackEnd& back_end, ir::Module& module, const Options& options,
                        SourceSet& sources) {
  Diagnostics diagnostics(sources);
  module.properties &= ir::kBackEndProperties;
  DescribeInterface(module, options);
  ir::Run(back_end.pipeline, module, options, diagnostics);
  return back_end.write(module, options, sources);
}

}  // namespace refract::test
