#include "backend/glsl/passes/check_input.h"

#include <string>

#include "base/concat.h"
#include "base/error.h"

namespace refract::glsl {

void RequireOneEntryPoint(ir::Module& module) {
  if (module.entry_points.size() <= 1) return;
  std::string names;
  for (const ir::EntryPoint& entry : module.entry_points) {
    Append(names, names.empty() ? "'" : ", '", module.names[entry.name], '\'');
  }
  Refuse(DiagnosticCode::kMissingEntryPoint, module[module.entry_points[1].function].span,
         "a GLSL shader has one entry point, so choose one of ", names);
}

}  // namespace refract::glsl
