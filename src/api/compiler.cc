#include "refract/compiler.h"

#include <new>
#include <optional>
#include <utility>

#include "api/pipeline.h"
#include "backend/common/interface.h"
#include "backend/msl/msl.h"
#include "backend/opencl/opencl.h"
#include "backend/spirv/spirv.h"
#include "backend/spirv/tools.h"
#include "base/concat.h"
#include "frontend/clang/clang_module.h"
#include "frontend/metal/xcrun.h"
#include "frontend/wgsl/frontend.h"
#include "ir/rewrite.h"
#include "ir/text.h"

namespace refract {
namespace {

// One call of the API.
class Compilation {
 public:
  Compilation(const Options& options, Language language)
      : options_(EffectiveOptions(options, language)) {}

  Status Check(const Source& source);
  Status Compile(std::span<const Source> units);

  // Runs one of the above, and lets no exception out.
  template <typename Work>
  Result Run(Work work);

 private:
  Status Fail(Status status, std::string message) {
    diagnostics_.Fatal({}, std::move(message));
    return status;
  }
  const SourceFile& AddWgsl(const Source& source) {
    return sources_.Add(std::string(source.name), std::string(source.text), LineBreaks::kUnicode);
  }
  // Null, with an error, if it is not installed.
  const ClangModule* Clang();
  Status CheckWithClang(const Source& source, const Options& options);
  Status Lower(std::span<const Source> units, std::optional<ir::Module>& module);
  Output Emit(ir::Module& module);
  Status ValidateOutput();

  const Options options_;
  SourceSet sources_;
  Diagnostics diagnostics_{sources_};
  Result result_;
};

template <typename Work>
Result Compilation::Run(Work work) {
  Status status = Status::kRejected;
  try {
    status = work(*this);
  } catch (const Refusal& refusal) {
    diagnostics_.Fatal(refusal.span(), refusal.what());
  } catch (const std::bad_alloc&) {
    diagnostics_.Fatal({}, "out of memory");
  } catch (const std::exception& fault) {
    diagnostics_.Fatal({}, Concat("internal error, which is a fault in Refract: ", fault.what()));
  }
  if (status != Status::kOk) result_ = {.status = status};
  result_.diagnostics = diagnostics_.Take();
  return std::move(result_);
}

const ClangModule* Compilation::Clang() {
  std::string why_not;
  const ClangModule* clang = LoadClangModule(why_not);
  if (clang == nullptr) diagnostics_.Fatal({}, std::move(why_not));
  return clang;
}

Status Compilation::Check(const Source& source) {
  if (source.language != Language::kWgsl) return CheckWithClang(source, options_);
  return wgsl::Check(AddWgsl(source), diagnostics_) ? Status::kOk : Status::kRejected;
}

Status Compilation::CheckWithClang(const Source& source, const Options& options) {
  const ClangModule* clang = Clang();
  if (clang == nullptr) return Status::kUnavailable;
  return (source.language == Language::kMsl ? clang->check_metal : clang->check_opencl)(
      source, options, diagnostics_);
}

Status Compilation::Compile(std::span<const Source> units) {
  std::optional<ir::Module> module;
  if (const Status status = Lower(units, module); status != Status::kOk) return status;
  if constexpr (kDebugBuild) ir::CheckValid(*module, "the front end");

  const std::vector<ir::GlobalId> unused = CreatePipeline(*module, options_, diagnostics_);
  if (diagnostics_.has_errors()) return Status::kRejected;

  Output output = Emit(*module);
  SeparateHiddenArguments(*module, output.reflection);
  DescribeUnused(*module, unused, output.reflection);
  result_.code = std::move(output.code);
  result_.reflection = std::move(output.reflection);
  const Status status = options_.validate ? ValidateOutput() : Status::kOk;
  if (options_.target == Target::kSpirvAssembly) result_.code = spirv::Disassemble(result_.code);
  return status;
}

Status Compilation::Lower(std::span<const Source> units, std::optional<ir::Module>& module) {
  if (units.size() == 1 && units[0].language == Language::kWgsl) {
    module = wgsl::Lower(AddWgsl(units[0]), options_.safety, diagnostics_);
    return module ? Status::kOk : Status::kRejected;
  }
  if (units.empty()) return Fail(Status::kInvalidOptions, "there is no source to compile");
  for (const Source& unit : units) {
    if (unit.language == Language::kOpenCl) continue;
    return Fail(Status::kInvalidOptions,
                Concat("'", unit.name,
                       unit.language == Language::kMsl
                           ? "' is MSL, which can be checked but not compiled"
                           : "' is WGSL, which cannot be linked with other sources"));
  }
  const ClangModule* clang = Clang();
  if (clang == nullptr) return Status::kUnavailable;
  return clang->lower_opencl(units, options_, diagnostics_, module.emplace(),
                             result_.included_files);
}

Output Compilation::Emit(ir::Module& module) {
  switch (options_.target) {
    case Target::kSpirv:
    case Target::kSpirvAssembly:
      if (module.entry_points.empty())
        Refuse({}, "the source has no entry point, and a Vulkan module needs one");
      return spirv::Emit(module, options_, sources_);
    case Target::kMsl:
      return msl::Emit(module, options_, sources_);
    case Target::kOpenCl:
      return opencl::Emit(module, options_, sources_);
    case Target::kObject:
      Refuse({}, "objects are not supported yet");
    case Target::kIr:
      break;
  }
  if (options_.validate) ir::CheckValid(module, "pipeline creation");
  return {ir::Print(module), DescribeInterface(module).reflection};
}

Status Compilation::ValidateOutput() {
  if (options_.target == Target::kIr) return Status::kOk;
  if (options_.target == Target::kOpenCl) {
    const Options as_a_driver_would = {
        .target = Target::kOpenCl,
        .features = options_.features,
        .opencl_options = {"-cl-std=CL3.0", "-w",
                           // The writer uses these, which the front end does not offer.
                           "-Dcl_khr_subgroup_ballot", "-Dcl_khr_subgroup_extended_types",
                           "-Dcl_khr_subgroup_non_uniform_arithmetic",
                           "-Dcl_khr_subgroup_non_uniform_vote", "-Dcl_khr_subgroup_shuffle",
                           "-Dcl_khr_subgroup_shuffle_relative"}};
    return CheckWithClang({Language::kOpenCl, "<output>", result_.code}, as_a_driver_would);
  }
  if (options_.target == Target::kMsl) {
    const Options as_metal_would = {.target = Target::kMsl, .msl_version = options_.msl_version};
    const Status status =
        CheckWithClang({Language::kMsl, "<output>", result_.code}, as_metal_would);
    return status == Status::kOk ? metal::CheckWithXcrun(result_.code, options_, diagnostics_)
                                 : status;
  }
  const std::string complaint = spirv::Validate(result_.code, *options_.vulkan);
  return complaint.empty()
             ? Status::kOk
             : Fail(Status::kRejected, Concat("the SPIR-V is not valid: ", complaint));
}

}  // namespace

Result Check(const Source& source, const Options& options) {
  return Compilation(options, source.language).Run([&](Compilation& c) { return c.Check(source); });
}

Result Compile(const Source& source, const Options& options) {
  return Compile({&source, 1}, options);
}

Result Compile(std::span<const Source> units, const Options& options) {
  const Language language = units.empty() ? Language::kOpenCl : units[0].language;
  return Compilation(options, language).Run([&](Compilation& c) { return c.Compile(units); });
}

std::string_view Version() { return REFRACT_VERSION; }

}  // namespace refract
