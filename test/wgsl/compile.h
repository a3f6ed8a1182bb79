#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/wgsl/frontend.h"
#include "ir/text/text.h"
#include "ir/validator.h"

namespace refract::wgsl {

struct Compiled {
  std::vector<Diagnostic> diagnostics;
  std::string ir;  // Empty if the source was refused.
};

// Throws if it gives IR that is not valid.
inline Compiled Compile(std::string_view source, const Safety& safety = {}) {
  SourceSet sources;
  Diagnostics diagnostics(sources);
  Compiled compiled;
  try {
    const SourceFile& file = sources.Add("a.wgsl", std::string(source), LineBreaks::kUnicode);
    if (std::optional<ir::Module> module = Lower(file, {.safety = safety}, diagnostics)) {
      if (const std::string fault = ir::Validate(*module); !fault.empty()) InternalError(fault);
      compiled.ir = ir::Print(*module) + '\n';
    }
  } catch (const Refusal&) {
    diagnostics.RecordCurrentException();
  }
  compiled.diagnostics = diagnostics.Take();
  return compiled;
}

}  // namespace refract::wgsl
