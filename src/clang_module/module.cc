// The module's one exported symbol.
#include <exception>

#include "base/work.h"
#include "clang_module/clang_module.h"
#include "frontend/opencl/frontend.h"
#include "metal_standin/check.h"

namespace refract {
namespace {

// Runs `work` and turns any exception into a diagnostic. The module has its own copy of our
// exception types, so a handler outside it would not recognize them.
template <typename Work>
Status Guarded(Diagnostics& diagnostics, WorkMeter* meter, Work work) {
  const WorkMeter::Scope metered(meter);
  try {
    return work();
  } catch (const std::exception&) {
    return diagnostics.RecordCurrentException();
  }
}

Status CheckOpenCl(const Source& source, const Options& options, Diagnostics& diagnostics,
                   WorkMeter* meter) {
  return Guarded(diagnostics, meter, [&] { return opencl::Check(source, options, diagnostics); });
}

Status LinkOpenCl(std::span<const Source> units, const Options& options, Diagnostics& diagnostics,
                  WorkMeter* meter, ParsedProgram& out) {
  return Guarded(diagnostics, meter, [&] {
    return opencl::Link(units, options, opencl_library::EmbeddedArchive(), diagnostics, out);
  });
}

Status CheckMetal(const Source& source, const Options& options, Diagnostics& diagnostics,
                  WorkMeter* meter) {
  return Guarded(diagnostics, meter, [&] { return metal::Check(source, options, diagnostics); });
}

}  // namespace
}  // namespace refract

extern "C" REFRACT_API const refract::ClangModule refract_clang_module = {
    .check_opencl = refract::CheckOpenCl,
    .link_opencl = refract::LinkOpenCl,
    .check_metal = refract::CheckMetal,
};
