#include "api/back_end.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "api/outline.h"
#include "api/pipeline.h"
#include "api/reflect.h"
#include "api/validation.h"
#include "backend/common/describe_matrices.h"
#include "backend/glsl/glsl.h"
#include "backend/hlsl/hlsl.h"
#include "backend/msl/fences.h"
#include "backend/msl/msl.h"
#include "backend/opencl/opencl.h"
#include "backend/spirv/spirv.h"
#include "backend/spirv/tools.h"
#include "backend/wgsl/wgsl.h"
#include "base/concat.h"
#include "ir/text/text.h"
#include "passes/legalize/limit_written_constants.h"
#include "passes/optimize/strip_names.h"

namespace refract {
namespace {

std::string PrintIr(ir::Module& module, const Options& options, SourceSet& /*sources*/) {
  if (options.validate) ir::CheckValid(module, "the common passes");
  return ir::Print(module);
}

constexpr ir::Step kIrSteps[] = {{passes::kLimitWrittenConstants}};
constexpr BackEnd kIrBackEnd = {.pipeline = {.steps = kIrSteps}, .write = PrintIr};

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

void RequireTargetToKeepOverrides(Target target) {
  const std::string_view name = target == Target::kOpenCl ? "OpenCL C"
                                : target == Target::kHlsl ? "HLSL"
                                : target == Target::kGlsl ? "GLSL"
                                                          : "";
  if (name.empty()) return;
  Refuse(
      DiagnosticCode::kInvalidOptions, {}, name,
      " has no specialization constants, so only SPIR-V, MSL and WGSL output can keep overrides");
}

// `restrict` promises that no other pointer reaches the memory that a pointer writes, and that
// nothing else writes the memory that it reads.
bool HasOnlyRestrictedBuffers(const KernelDeclaration& kernel) {
  return std::ranges::all_of(kernel.parameters, [](const ParameterDeclaration& parameter) {
    return parameter.is_restrict || parameter.space != ParameterDeclaration::Space::kGlobal;
  });
}

bool NeedsSpirvTools(const Options& options) {
  return options.target == Target::kSpirvAssembly ||
         (options.target == Target::kSpirv && options.validate);
}

}  // namespace

const BackEnd& BackEndOf(Target target) {
  if (target == Target::kHlsl) return hlsl::kBackEnd;
  if (target == Target::kMsl) return msl::kBackEnd;
  if (target == Target::kOpenCl) return opencl::kBackEnd;
  if (target == Target::kGlsl) return glsl::kBackEnd;
  if (target == Target::kWgsl) return wgsl_writer::kBackEnd;
  return target == Target::kIr ? kIrBackEnd : spirv::kBackEnd;
}

Status GenerateCode(ParsedProgram program, Options options, Diagnostics& diagnostics, Result& out) {
  out.included_files = std::move(program.included_files);
  if (options.target == Target::kObject) {
    out.code = std::move(program.object);
    return Status::kOk;
  }
  if (NeedsSpirvTools(options) && !spirv::MissingTools().empty()) {
    return diagnostics.Fatal(DiagnosticCode::kUnavailable, {}, std::string(spirv::MissingTools()));
  }

  if (options.keep_overrides) RequireTargetToKeepOverrides(options.target);

  if (options.optimization == Optimization::kFull && !program.kernels.empty() &&
      std::ranges::all_of(program.kernels, HasOnlyRestrictedBuffers)) {
    options.opencl_options.emplace_back("-cl-disjoint-buffers");
  }

  ir::Module& module = *program.module;
  if constexpr (kDebugBuild) ir::CheckValid(module, "the front end");
  Reflection outline = Outline(module, options, diagnostics.sources());
  if (options.strip) module.constant_uses.clear();
  ir::Run(kCommonPipeline, module, options, diagnostics);
  options.msl_version = ChooseMslVersion(module, options, diagnostics);
  if (diagnostics.has_errors()) return Status::kRejected;

  DescribeSubgroupMatrices(module, options);
  if (module.interface.features.Has(Feature::kSubgroupMatrix) && NeedsSpirvTools(options) &&
      !spirv::ToolsKnowMatrices()) {
    return diagnostics.Fatal(DiagnosticCode::kUnavailable, {},
                             "this build of Refract cannot validate or disassemble subgroup "
                             "matrices: its SPIRV-Tools is older than 2023.4");
  }

  const BackEnd& back_end = BackEndOf(options.target);
  ir::Run(back_end.pipeline, module, options, diagnostics);
  if (options.strip) ir::Run(passes::kStripNames, module, options, diagnostics);
  std::string code = back_end.write(module, options, diagnostics.sources());
  out.reflection = Reflect(module, std::move(outline), std::move(program.kernels));

  const Status status =
      options.validate ? ValidateOutput(code, out.reflection, options, diagnostics) : Status::kOk;
  out.code = options.target == Target::kSpirvAssembly ? spirv::Disassemble(code) : std::move(code);
  return status;
}

}  // namespace refract
