#include "tools/refract/idle_flags.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "backend/hlsl/registers.h"
#include "base/concat.h"
#include "base/kernel_words.h"
#include "base/language.h"
#include "host/wgsl_outline.h"
#include "passes/workarounds/workaround.h"
#include "platform/files.h"

namespace refract::tool {
namespace {

using host::WgslOutline;

bool IsWgsl(const Use& use) { return IsWgslOrWesl(use.file->language); }
bool IsWesl(const Use& use) { return use.file->language == Language::kWesl; }
bool IsOpenClSource(const Use& use) { return use.file->language == Language::kOpenCl; }
bool IsMslSource(const Use& use) { return use.file->language == Language::kMsl; }
bool IsShader(const Use& use) { return IsWgsl(use) || use.file->language == Language::kSpirv; }
bool IsPreprocessed(const Use& use) { return IsOpenClSource(use) || IsMslSource(use); }
bool TakesDefinitions(const Use& use) { return IsPreprocessed(use) || IsWesl(use); }

bool RunsMsl(const Use& use) { return IsMslSource(use) && use.target; }

bool MakesSpirv(const Use& use) {
  return use.target == Target::kSpirv || use.target == Target::kSpirvAssembly;
}
bool MakesMsl(const Use& use) { return use.target == Target::kMsl; }
bool MakesHlsl(const Use& use) { return use.target == Target::kHlsl; }
bool MakesGlsl(const Use& use) { return use.target == Target::kGlsl; }
bool MakesCode(const Use& use) { return use.target && use.target != Target::kObject; }
bool MakesDeviceCode(const Use& use) { return MakesCode(use) && use.target != Target::kIr; }
bool HasSlots(const Use& use) { return MakesDeviceCode(use) && use.target != Target::kOpenCl; }

bool CompilesWgsl(const Use& use) { return IsShader(use) && MakesCode(use); }
bool PlacesWgsl(const Use& use) { return IsShader(use) && HasSlots(use); }
bool PlacesPointers(const Use& use) { return !IsWgsl(use) && (MakesSpirv(use) || MakesMsl(use)); }
bool MakesMslOfWgsl(const Use& use) { return IsShader(use) && MakesMsl(use); }
bool MakesMslOfKernels(const Use& use) { return !IsShader(use) && MakesMsl(use); }
bool CanDemoteDoubles(const Use& use) {
  return !IsShader(use) && (MakesMsl(use) || (use.target && IsShaderText(*use.target)));
}
bool TouchesMsl(const Use& use) { return MakesMsl(use) || IsMslSource(use); }
bool NeedsFeatures(const Use& use) { return use.target || IsOpenClSource(use); }

struct Scope {
  bool (*includes)(const Use&);
  std::string_view description;
};

constexpr Scope kCode = {MakesCode, "compiling to code, and not to an object"};
constexpr Scope kDeviceCode = {MakesDeviceCode, "output that a device runs"};
constexpr Scope kCompiledWgsl = {CompilesWgsl, "compiling WGSL"};
constexpr Scope kPorting = {MakesMslOfKernels, "compiling OpenCL C to MSL"};

struct Rule {
  std::string_view flag;
  Scope scope;
};

// A flag with no row applies everywhere.
constexpr auto kRules = std::to_array<Rule>({
    {"--entry", kCode},
    {"--reflection", {RunsMsl, "running MSL"}},
    {"--override", kCompiledWgsl},
    {"--keep-overrides", kCompiledWgsl},
    {"-O", kCode},
    {"--strip", kDeviceCode},
    {"--validate", kCode},
    {"-g", kDeviceCode},
    {"--sanitize", kCode},
    {"--print-at", kCompiledWgsl},
    {"--workarounds", kDeviceCode},
    {"--features", {NeedsFeatures, "compiling, and to checking OpenCL C"}},
    {"--pointers", {PlacesPointers, "compiling OpenCL C or SPIR-V to SPIR-V or MSL"}},
    {"--env", {MakesSpirv, "SPIR-V output"}},
    {"--shader-model", {MakesHlsl, "HLSL output"}},
    {"--hlsl-fragment-inputs", {MakesHlsl, "HLSL output"}},
    {"--glsl-version", {MakesGlsl, "GLSL output"}},
    {"--msl-version", {TouchesMsl, "MSL"}},
    {"--metal-platform", {MakesMsl, "MSL output"}},
    {"--msl-argument-buffers", {MakesMslOfWgsl, "compiling WGSL to MSL"}},
    {"--msl-arguments-slot", {MakesMsl, "MSL output"}},
    {"--msl-immediate-slot", {MakesMslOfWgsl, "compiling WGSL to MSL"}},
    {"--demote-doubles", {CanDemoteDoubles, "compiling OpenCL C to MSL, WGSL, HLSL or GLSL"}},
    {"--msl-precise-functions", kPorting},
    {"--msl-zero-global-offset", kPorting},
    {"--extensions", {IsWgsl, "WGSL and WESL sources"}},
    {"--binding-array-size", {IsWgsl, "WGSL and WESL sources"}},
    {"--package", {IsWesl, "WESL sources"}},
    {"--require-conditions", {IsWesl, "WESL sources"}},
    {"-D", {TakesDefinitions, "WESL, OpenCL C and MSL sources"}},
    {"-U", {TakesDefinitions, "WESL, OpenCL C and MSL sources"}},
    {"-I", {IsPreprocessed, "OpenCL C and MSL sources"}},
    {"--bind", {PlacesWgsl, "compiling WGSL to a target other than OpenCL C"}},
    {"--external-texture", kCompiledWgsl},
    {"--depth-range", kCompiledWgsl},
    {"--point-size", {MakesMslOfWgsl, "compiling WGSL to MSL"}},
    {"--sample-mask", kCompiledWgsl},
    {"--vertex-buffer", kCompiledWgsl},
    {"--no-bounds-checks", kCompiledWgsl},
    {"--no-workgroup-zeroing", kCompiledWgsl},
    {"--no-loop-bounds", kCompiledWgsl},
    {"--no-arithmetic-guards", kCompiledWgsl},
});

// MSL that is run goes to the driver as it is, so only these flags apply to it.
constexpr auto kFlagsForRunningMsl =
    std::to_array<std::string_view>({"--entry", "--reflection", "--validate", "--msl-version"});

void CheckScope(std::string_view flag, const Scope& scope, std::span<const Use> uses,
                std::vector<std::string>& messages) {
  const auto applies = [&](const Use& use) {
    return RunsMsl(use) ? std::ranges::count(kFlagsForRunningMsl, flag) != 0 : scope.includes(use);
  };
  if (std::ranges::any_of(uses, applies)) return;
  messages.push_back(NoEffect(flag, std::ranges::all_of(uses, RunsMsl)
                                        ? "MSL is run as it is written"
                                        : Concat("it applies only to ", scope.description)));
}

void CheckClangFlags(const Options& options, std::span<const Use> uses,
                     std::vector<std::string>& messages) {
  for (const std::string& word : options.opencl_options) {
    if (word.starts_with("-cl-")) {
      CheckScope(word, {IsOpenClSource, "OpenCL C sources"}, uses, messages);
    } else if (word.starts_with("-W")) {
      CheckScope(word, {IsPreprocessed, "OpenCL C and MSL sources"}, uses, messages);
    }
  }
}

void CheckWorkarounds(const Options& options, std::span<const Use> uses,
                      std::vector<std::string>& messages) {
  if (std::ranges::none_of(uses, MakesDeviceCode)) return;
  for (const workarounds::Workaround* row : workarounds::AllRows()) {
    const auto has_its_target = [&](const Use& use) {
      return row->target == Target::kSpirv ? MakesSpirv(use) : use.target == row->target;
    };
    if (std::ranges::count(options.workarounds, row->name, &WorkaroundChoice::name) != 0 &&
        std::ranges::none_of(uses, has_its_target)) {
      messages.push_back(NoEffect(Concat("--workarounds ", row->name),
                                  Concat("it is for the target ", host::NameOf(row->target).name)));
    }
  }
}

// All that the compiled WGSL sources declare. Nothing if one is not valid, or if there are none.
std::optional<WgslOutline> OutlineOfAll(const Options& options, std::span<const Use> uses) {
  std::optional<WgslOutline> all;
  std::set<const host::SourceFile*> seen;
  const auto append = [](auto& to, const auto& from) {
    to.insert(to.end(), from.begin(), from.end());
  };
  for (const Use& use : uses) {
    if (CompilesWgsl(use) && !IsWgsl(use)) return std::nullopt;  // SPIR-V has no outline.
    if (!CompilesWgsl(use) || !seen.insert(use.file).second) continue;
    const std::optional<WgslOutline> outline = host::OutlineWgsl(*use.file, options);
    if (!outline) return std::nullopt;
    if (!all) all.emplace();
    append(all->resources, outline->resources);
    append(all->external_textures, outline->external_textures);
    append(all->stages, outline->stages);
    all->writes_depth = all->writes_depth || outline->writes_depth;
  }
  return all;
}

std::string WithBinding(std::string_view flag, Binding binding) {
  return Concat(flag, ' ', binding.group, ':', binding.binding);
}

void CheckBindings(const Options& options, std::span<const Use> uses,
                   std::vector<std::string>& messages) {
  if (options.bindings.empty() && options.external_textures.empty() && !options.depth_range) return;
  std::optional<WgslOutline> all = OutlineOfAll(options, uses);
  if (!all) return;
  for (const ExternalTexture& external : options.external_textures) {
    all->resources.insert(all->resources.end(), {external.second_plane, external.parameters});
    if (std::ranges::count(all->external_textures, external.texture) != 0) continue;
    messages.push_back(NoEffect(WithBinding("--external-texture", external.texture),
                                "no input has a texture_external at that group and binding"));
  }
  if (options.depth_range) {
    all->resources.push_back(*options.depth_range);
    if (!all->writes_depth) {
      messages.push_back(NoEffect("--depth-range", "no input writes frag_depth"));
    }
  }
  if (std::ranges::none_of(uses, PlacesWgsl)) return;
  if (std::ranges::any_of(uses, MakesHlsl))
    all->resources.insert(all->resources.end(), {hlsl::kImmediateBinding, hlsl::kHiddenBinding});
  for (const VertexBuffer& buffer : options.vertex_buffers)
    all->resources.push_back(buffer.binding);
  for (const BindingRemap& remap : options.bindings) {
    if (std::ranges::count(all->resources, remap.from) != 0) continue;
    messages.push_back(NoEffect(WithBinding("--bind", remap.from),
                                "no input has a resource at that group and binding"));
  }
}

void CheckStages(std::span<const std::string> flags, const Options& options,
                 std::span<const Use> uses, std::vector<std::string>& messages) {
  const auto check = [&](std::string_view flag, Stage stage, std::string_view reason) {
    if (std::ranges::count(flags, flag) == 0) return;
    const std::optional<WgslOutline> all = OutlineOfAll(options, uses);
    if (all && std::ranges::count(all->stages, stage) == 0)
      messages.push_back(NoEffect(flag, reason));
  };
  check("--point-size", Stage::kVertex, "no input has a vertex stage");
  check("--vertex-buffer", Stage::kVertex, "no input has a vertex stage");
  check("--sample-mask", Stage::kFragment, "no input has a fragment stage");
}

}  // namespace

std::vector<std::string> FindIdleFlags(std::span<const std::string> flags, const Options& options,
                                       std::span<const Use> uses) {
  std::vector<std::string> messages;
  if (uses.empty()) return messages;
  for (const Rule& rule : kRules) {
    if (std::ranges::count(flags, rule.flag) == 0) continue;
    CheckScope(rule.flag, rule.scope, uses, messages);
  }
  CheckClangFlags(options, uses, messages);
  CheckWorkarounds(options, uses, messages);
  CheckBindings(options, uses, messages);
  CheckStages(flags, options, uses, messages);
  return messages;
}

std::string NoEffect(std::string_view flag, std::string_view reason) {
  return Concat('\'', flag, "' has no effect: ", reason);
}

std::vector<Diagnostic> AsWarnings(std::span<const std::string> messages, const Options& options) {
  std::vector<Diagnostic> warnings;
  if (options.warnings == Warnings::kOff) return warnings;
  for (const std::string& message : messages) {
    warnings.push_back({.severity = Severity::kWarning,
                        .message = message,
                        .code = DiagnosticCode::kIgnoredOption});
  }
  return warnings;
}

void PrintWarnings(std::span<const Diagnostic> warnings) {
  for (const Diagnostic& warning : warnings) platform::WriteStandardError(Format(warning));
}

}  // namespace refract::tool
