#include "frontend/opencl/frontend.h"

#include "frontend/clang/translation_unit.h"
#include "frontend/opencl/build_options.h"

namespace refract {

EmbeddedFiles OpenClHeaders();

namespace opencl {

Status Check(const Source& source, const Options& options, Diagnostics& diagnostics) {
  const std::optional<BuildOptions> build = ParseBuildOptions(options, diagnostics);
  if (!build) return Status::kInvalidOptions;
  return TranslationUnit({source, build->clang_arguments, OpenClHeaders()}, diagnostics).status();
}

}  // namespace opencl
}  // namespace refract
