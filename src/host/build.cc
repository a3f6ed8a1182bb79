#include "host/build.h"

#include <optional>
#include <utility>

#include "base/concat.h"
#include "base/language.h"
#include "host/edited_msl.h"
#include "host/errors.h"

namespace refract::host {
namespace {

FeatureSet Without(FeatureSet features, FeatureSet removed) {
  for (const Feature feature : removed.List()) features.Remove(feature);
  return features;
}

FeatureSet Common(FeatureSet first, FeatureSet second) {
  return Without(first, Without(first, second));
}

std::string OnlyComputeEntryPoint(const Reflection& reflection) {
  std::string names;
  size_t count = 0;
  for (const EntryPoint& entry_point : reflection.entry_points) {
    if (entry_point.stage != Stage::kCompute) continue;
    Append(names, count++ == 0 ? "" : ", ", entry_point.name);
  }
  if (count == 0) throw UsageError("there is no compute entry point to run");
  if (count > 1) throw UsageError(Concat("name the entry point to run; there are: ", names));
  return names;
}

std::optional<Feature> FeatureWantedBy(const Diagnostic& diagnostic, const Options& options) {
  if (diagnostic.code == DiagnosticCode::kMissingFeature) return FindFeature(diagnostic.detail);
  if (diagnostic.code == DiagnosticCode::kNeedsAddresses &&
      options.pointers != PointerMode::kDescriptors) {
    return Feature::kAddresses;
  }
  return std::nullopt;
}

Result CompileOneEntryPoint(const SourceFile& file, Options& options) {
  const auto compile = [&] {
    return file.language == Language::kMsl ? LoadEditedMsl(file, options)
                                           : Compile(file.source(), options);
  };
  Result result = compile();
  if (!result.ok() && options.entry_point.empty() && options.target == Target::kGlsl) {
    // GLSL output has room for only one entry point, so we choose it from the parsed source.
    const Program program(file.source(), options);
    if (program.parsed().reflection.entry_points.size() < 2) return result;
    options.entry_point = OnlyComputeEntryPoint(program.parsed().reflection);
    return compile();
  }
  if (!result.ok() || !options.entry_point.empty()) return result;
  options.entry_point = OnlyComputeEntryPoint(result.reflection);
  return result.reflection.entry_points.size() == 1 ? result : compile();
}

// Keeps every override in the code. The values go into the reflection, where the driver finds them.
Result CompileAndSpecialize(const SourceFile& file, Options options) {
  std::vector<OverrideValue> values = std::exchange(options.overrides, {});
  Result result = CompileOneEntryPoint(file, options);
  if (!result.ok()) return result;
  options.overrides = std::move(values);
  Result checked = Program(file.source(), options).CheckOverrides(options, &result.reflection);
  if (!checked.ok()) return checked;
  result.reflection = std::move(checked.reflection);
  return result;
}

}  // namespace

Result CompileFor(const runtime::DeviceInfo& device, const SourceFile& file, Options options) {
  options.target = device.target;
  options.driver = device.driver;
  if (!options.vulkan) options.vulkan = device.vulkan;
  options.features = Common(options.features, device.features);
  // The CPU driver for MSL has no address spaces, so only validation can catch a wrong one.
  if (device.target == Target::kMsl && device.is_cpu) options.validate = true;
  const bool is_msl = file.language == Language::kMsl;
  if (is_msl && device.target != Target::kMsl)
    throw runtime::Unsupported("this driver cannot run MSL");
  // The sanitizer needs baked overrides, and a launch has a value for each one that it uses.
  if (options.sanitize) options.keep_overrides = false;
  if (!options.keep_overrides || device.target == Target::kWgsl)
    return CompileOneEntryPoint(file, options);
  if (device.target != Target::kSpirv && device.target != Target::kMsl)
    throw runtime::Unsupported("this driver's code cannot keep overrides");
  return IsWgslOrWesl(file.language) ? CompileAndSpecialize(file, std::move(options))
                                     : CompileOneEntryPoint(file, options);
}

FeatureSet MissingFeatures(const Result& result, const Options& options) {
  FeatureSet missing;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity != Severity::kError) continue;
    const std::optional<Feature> feature = FeatureWantedBy(diagnostic, options);
    if (feature && options.features.Has(*feature)) missing.Add(*feature);
    if (missing == FeatureSet()) break;
  }
  return missing;
}

std::string DescribeLack(const runtime::DeviceInfo& device, FeatureSet needed) {
  const std::string missing = ListFeatures(Without(needed, device.features));
  return missing.empty() ? "" : Concat("the device '", device.name, "' lacks ", missing);
}

std::string ListFeatures(FeatureSet features) {
  std::string names;
  for (const Feature feature : features.List()) {
    Append(names, names.empty() ? "" : ", ", FeatureName(feature));
  }
  return names;
}

Feature ParseFeature(std::string_view name) {
  if (const std::optional<Feature> feature = FindFeature(name)) return *feature;
  throw UsageError(
      Concat("unknown feature '", name, "'; there are: ", ListFeatures(FeatureSet::All())));
}

}  // namespace refract::host
