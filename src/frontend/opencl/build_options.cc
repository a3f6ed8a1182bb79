#include "frontend/opencl/build_options.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/concat.h"
#include "base/kernel_words.h"
#include "base/opencl_capabilities.h"

namespace refract::opencl {
namespace {

constexpr auto kFixedArguments = std::to_array<std::string_view>({
    "-triple",
    "spir64-unknown-unknown",
    "-x",
    "cl",
    "-fdeclare-opencl-builtins",
    "-include",
    "refract-prelude.cl",
    // We borrow SPIR's triple, but code that tests these macros would expect SPIR's extensions.
    "-U__SPIR__",
    "-U__SPIR64__",
    "-U__SPIR",
    "-U__SPIR64",
});

// Older compilers only warned about these mistakes, and existing kernels rely on that.
constexpr auto kLeniencies = std::to_array<std::string_view>({
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=int-conversion",
    "-Wno-error=implicit-int",
    "-Wno-error=return-mismatch",
    "-Wno-error=parentheses",
});

// Options that Clang takes as they are.
constexpr auto kForwarded = std::to_array<std::string_view>({
    "-cl-single-precision-constant",
    "-cl-fast-relaxed-math",
    "-cl-finite-math-only",
    "-cl-unsafe-math-optimizations",
});

// Options that only permit an optimization that we do not make, or ask for what we do anyway. The
// API has already read the first two into Options::warnings, and the SPIR-V back end reads the
// third.
constexpr auto kIgnored = std::to_array<std::string_view>({
    "-w",
    "-Werror",
    "-cl-disjoint-buffers",
    "-g",
    "-cl-kernel-arg-info",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-no-subgroup-ifp",
    "-cl-strict-aliasing",
});

// The API has already read these into Options::optimization.
constexpr auto kLevels = std::to_array<std::string_view>({"-O0", "-O1", "-O2", "-cl-opt-disable"});

constexpr auto kVersions =
    std::to_array<std::string_view>({"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0"});

// -cl-emulate-denorms is our own option, and keeps subnormal doubles on any device. If OpenCL's
// -cl-denorms-are-zero is given too, it wins.
constexpr std::string_view kEmulateDenorms = "-cl-emulate-denorms";
constexpr std::string_view kDenormsAreZero = "-cl-denorms-are-zero";

constexpr std::string_view kRoundsCorrectly = "-cl-fp32-correctly-rounded-divide-sqrt";
constexpr std::string_view kUniformGroups = "-cl-uniform-work-group-size";
constexpr std::string_view kLaunchInParts = "-cl-launch-in-parts";  // This one is our own.

// The options that ParseBuildOptions looks for once it has seen them all.
constexpr std::array kReadLast = {kEmulateDenorms, kDenormsAreZero, kRoundsCorrectly,
                                  kUniformGroups, kLaunchInParts};

// The value is the next word, or the rest of the same one.
constexpr auto kWithValue = std::to_array<std::string_view>({"-D", "-U", "-I"});

template <size_t N>
bool IsOneOf(std::string_view word, const std::array<std::string_view, N>& words) {
  return std::ranges::find(words, word) != words.end();
}

void AddFeatureArguments(FeatureSet features, std::vector<std::string>& arguments) {
  std::string extensions = "-cl-ext=-all,+cl_clang_storage_class_specifiers";
  for (const OpenClCapability& capability : kOpenClCapabilities) {
    if (!capability.IsOffered(features)) continue;
    Append(extensions, ",+", capability.name);
    if (capability.versions == kInAllVersions) arguments.push_back(Concat("-D", capability.name));
  }
  // Clang declares the sub-group functions while this macro of its own is defined.
  if (features.Has(Feature::kSubgroups)) arguments.emplace_back("-D__opencl_subgroup_builtins");
  arguments.push_back(std::move(extensions));
  arguments.emplace_back(features.Has(Feature::kImages) ? "-D__IMAGE_SUPPORT__=1"
                                                        : "-U__IMAGE_SUPPORT__");
  arguments.emplace_back("-D__OPENCL_VERSION__=300");
}

// Handles an option that takes no value. Returns false if the option is unknown.
bool AddFlag(const std::string& word, BuildOptions& out) {
  constexpr std::string_view kStandard = "-cl-std=";
  const bool fast = word == "-cl-fast-relaxed-math";
  out.fast_builtins |= fast;
  out.may_reassociate |= fast || word == "-cl-unsafe-math-optimizations";
  out.finite_math |= fast || word == "-cl-finite-math-only";
  if (word.starts_with(kStandard)) out.allows_non_uniform_groups = !word.starts_with("-cl-std=CL1");
  if (IsOneOf(word, kForwarded) ||
      (word.starts_with(kStandard) && IsOneOf(word.substr(kStandard.size()), kVersions))) {
    out.clang_arguments.push_back(word);
    return true;
  }
  // The back ends read these two.
  if (word.starts_with(kSameBufferOption) || word.starts_with(kImageFormatOption)) return true;
  return IsOneOf(word, kReadLast) || IsOneOf(word, kIgnored) || IsOneOf(word, kLevels);
}

}  // namespace

std::optional<BuildOptions> ParseBuildOptions(const Options& options, Diagnostics& diagnostics) {
  BuildOptions out;
  out.clang_arguments.assign(kFixedArguments.begin(), kFixedArguments.end());
  out.clang_arguments.emplace_back("-cl-std=CL1.2");
  AddFeatureArguments(options.features, out.clang_arguments);

  const std::vector<std::string>& words = options.opencl_options;
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) != 0; };
  if (options.warnings != Warnings::kAsErrors) {
    out.clang_arguments.insert(out.clang_arguments.end(), kLeniencies.begin(), kLeniencies.end());
  }
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (IsOneOf(word, kWithValue)) {
      if (++at == words.size()) {
        diagnostics.Error(DiagnosticCode::kInvalidOptions, {}, "the option '", word,
                          "' needs a value");
        return std::nullopt;
      }
      out.clang_arguments.insert(out.clang_arguments.end(), {word, words[at]});
    } else if (IsOneOf(word.substr(0, 2), kWithValue)) {
      out.clang_arguments.insert(out.clang_arguments.end(), {word.substr(0, 2), word.substr(2)});
    } else if (!AddFlag(word, out)) {
      diagnostics.Error(DiagnosticCode::kInvalidOptions, {}, "unknown OpenCL build option '", word,
                        "'");
      return std::nullopt;
    }
  }
  out.may_flush = has(kDenormsAreZero) || out.may_reassociate;
  out.emulates_denorms = has(kEmulateDenorms) && !out.may_flush;
  out.rounds_float_division = has(kRoundsCorrectly);
  out.allows_non_uniform_groups &= !has(kUniformGroups);
  out.launches_in_parts = has(kLaunchInParts);
  out.has_subgroups = options.features.Has(Feature::kSubgroups);
  return out;
}

}  // namespace refract::opencl
