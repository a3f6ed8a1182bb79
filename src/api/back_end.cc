#include "api/back_end.h"

#include <optional>
#include <utility>

#include "api/pipeline.h"
#include "api/reflect.h"
#include "api/validation.h"
#include "backend/common/describe_interface.h"
#include "backend/msl/fences.h"
#include "backend/msl/msl.h"
#include "backend/opencl/opencl.h"
#include "backend/spirv/spirv.h"
#include "backend/spirv/tools.h"
#include "base/concat.h"
#include "ir/rewrite.h"
#include "ir/text/text.h"
#include "passes/legalize/limit_written_constants.h"

namespace refract {
namespace {

std::string Emit(ir::Module& module, const Options& options, SourceSet& sources) {
  if (options.target == Target::kMsl) return msl::Emit(module, options, sources);
  if (options.target == Target::kOpenCl) return opencl::Emit(module, options, sources);
  if (options.target == Target::kIr) {
    if (options.validate) ir::CheckValid(module, "pipeline creation");
    passes::LimitWrittenConstants(module);
    DescribeInterface(module, options);
    return ir::Print(module);
  }
  if (module.entry_points.empty()) {
    Refuse(DiagnosticCode::kMissingEntryPoint, {},
           "the source has no entry point, and a Vulkan module needs one");
  }
  return spirv::Emit(module, options, sources);
}

// Raises the MSL version, with a warning, if the module needs a later one. An older Metal compiler
// then refuses the output instead of compiling it wrongly.
uint32_t ChooseMslVersion(const ir::Module& module, const Options& options,
                          Diagnostics& diagnostics) {
  const bool lacks_fences =
      options.target == Target::kMsl && options.msl_version < msl::kFirstVersionWithFences;
  const auto fence = lacks_fences ? msl::FindNeededFence(module) : std::nullopt;
  if (!fence) return options.msl_version;
  diagnostics.Add(Severity::kWarning, DiagnosticCode::kTargetVersion, fence->span,
                  Concat("the output needs MSL 3.2, for ", fence->what));
  return msl::kFirstVersionWithFences;
}

bool NeedsSpirvTools(const Options& options) {
  return options.target == Target::kSpirvAssembly ||
         (options.target == Target::kSpirv && options.validate);
}

}  // namespace

Status GenerateCode(ParsedProgram program, Options options, Diagnostics& diagnostics, Result& out) {
  out.included_files = std::move(program.included_files);
  if (options.target == Target::kObject) {
    out.code = std::move(program.object);
    return Status::kOk;
  }
  if (NeedsSpirvTools(options) && !spirv::MissingTools().empty()) {
    return diagnostics.Fatal(DiagnosticCode::kUnavailable, {}, std::string(spirv::MissingTools()));
  }

  ir::Module& module = *program.module;
  if constexpr (kDebugBuild) ir::CheckValid(module, "the front end");
  std::vector<Override> overrides = DescribeOverrides(module);
  CreatePipeline(module, options, diagnostics);
  options.msl_version = ChooseMslVersion(module, options, diagnostics);
  if (diagnostics.has_errors()) return Status::kRejected;

  std::string code = Emit(module, options, diagnostics.sources());
  out.reflection = Reflect(module, std::move(overrides), std::move(program.kernels));

  const Status status = options.validate ? ValidateOutput(code, options, diagnostics) : Status::kOk;
  out.code = options.target == Target::kSpirvAssembly ? spirv::Disassemble(code) : std::move(code);
  return status;
}

}  // namespace refract
