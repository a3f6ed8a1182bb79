#include "api/validation.h"

#include <array>
#include <vector>

#include "api/front_end.h"
#include "api/outside_validator.h"
#include "backend/hlsl/dxc_options.h"
#include "backend/spirv/tools.h"
#include "base/concat.h"
#include "metal_standin/xcrun.h"

namespace refract {
namespace {

constexpr std::string_view kName = "<output>";

Status ValidateOpenCl(const std::string& code, const Options& options, Diagnostics& diagnostics) {
  const Options as_a_driver_would = {.target = Target::kOpenCl,
                                     .features = options.features,
                                     .opencl_options = {"-cl-std=CL3.0"},
                                     .warnings = Warnings::kOff};
  return CheckSource({Language::kOpenCl, kName, code}, as_a_driver_would, diagnostics);
}

Status ValidateMsl(const std::string& code, const Options& options, Diagnostics& diagnostics) {
  // Apple's own verdict makes the stand-in's needless, and with it the Clang module.
  if (const auto verdict = metal::CheckWithXcrun(code, options, diagnostics)) return *verdict;
  const Options as_metal_would = {
      .target = Target::kMsl, .msl_version = options.msl_version, .warnings = Warnings::kOff};
  return CheckSource({Language::kMsl, kName, code}, as_metal_would, diagnostics);
}

// DXC compiles to DXIL and validates that.
Status ValidateHlsl(const std::string& code, const Reflection& reflection,
                    Diagnostics& diagnostics) {
  std::vector<std::vector<std::string>> runs;
  runs.reserve(reflection.entry_points.size());
  for (const EntryPoint& entry_point : reflection.entry_points) {
    runs.push_back(hlsl::DxcOptions(reflection.hlsl, entry_point));
  }
  return RunOutsideValidator({"dxc", "HLSL", ".hlsl"}, code, runs, diagnostics);
}

Status ValidateSpirv(const std::string& code, const Options& options, Diagnostics& diagnostics) {
  const std::string complaint = spirv::Validate(code, *options.vulkan);
  if (complaint.empty()) return Status::kOk;
  return diagnostics.Fatal(DiagnosticCode::kInvalidOutput, {},
                           Concat("the SPIR-V is not valid: ", complaint));
}

Status ValidateGlsl(const std::string& code, const Reflection& reflection,
                    Diagnostics& diagnostics) {
  constexpr std::array kStages = {"comp", "vert", "frag"};
  std::vector<std::vector<std::string>> runs;
  runs.reserve(reflection.entry_points.size());
  for (const EntryPoint& entry : reflection.entry_points) {
    runs.push_back({"-S", kStages.at(static_cast<size_t>(entry.stage))});
  }
  return RunOutsideValidator({"glslangValidator", "GLSL", ".glsl"}, code, runs, diagnostics);
}

}  // namespace

Status ValidateOutput(const std::string& code, const Reflection& reflection, const Options& options,
                      Diagnostics& diagnostics) {
  switch (options.target) {
    case Target::kSpirv:
    case Target::kSpirvAssembly:
      return ValidateSpirv(code, options, diagnostics);
    case Target::kHlsl:
      return ValidateHlsl(code, reflection, diagnostics);
    case Target::kMsl:
      return ValidateMsl(code, options, diagnostics);
    case Target::kOpenCl:
      return ValidateOpenCl(code, options, diagnostics);
    case Target::kWgsl:
      return CheckSource({Language::kWgsl, kName, code}, {}, diagnostics);
    case Target::kGlsl:
      return ValidateGlsl(code, reflection, diagnostics);
    case Target::kIr:
    case Target::kObject:
      break;
  }
  return Status::kOk;
}

}  // namespace refract
