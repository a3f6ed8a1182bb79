// The words by which a host tells kernels in WGSL, HLSL and GLSL about a launch. The compiler and
// Refract's own hosts both use them. docs/kernels-as-shaders.md explains each.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "refract/options.h"

namespace refract {

// Whether the target is a shading language that has no pointers, and none of Vulkan's ways to view
// one buffer as several types.
inline bool IsShaderText(Target target) {
  return target == Target::kWgsl || target == Target::kHlsl || target == Target::kGlsl;
}

// Build options. Each is followed by a parameter's name, "=" and a value.
inline constexpr std::string_view kSameBufferOption = "-cl-same-buffer=";
inline constexpr std::string_view kImageFormatOption = "-cl-image-format=";

// With an id after it, this names the macro that stands for a specialization constant.
inline constexpr std::string_view kConstantMacro = "rf_constant_";

// Returns the name and the value in each of the words that starts with `option`.
inline std::vector<std::pair<std::string_view, std::string_view>> FindSettings(
    std::span<const std::string> words, std::string_view option) {
  std::vector<std::pair<std::string_view, std::string_view>> settings;
  for (std::string_view word : words) {
    if (!word.starts_with(option)) continue;
    word.remove_prefix(option.size());
    const size_t sign = word.find('=');
    settings.emplace_back(word.substr(0, sign),
                          sign == std::string_view::npos ? "" : word.substr(sign + 1));
  }
  return settings;
}

}  // namespace refract
