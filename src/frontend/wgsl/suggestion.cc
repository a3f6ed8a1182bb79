#include "frontend/wgsl/suggestion.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/concat.h"

namespace refract::wgsl {
namespace {

constexpr size_t kLongestWord = 48;
// Without this limit, each error in a huge program would be compared with every name in it.
constexpr size_t kMostCompared = 1000;

// Names that shaders ported from GLSL, HLSL, MSL or wgpu often keep by mistake, with WGSL's
// equivalents.
constexpr auto kForeignNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"float", "f32"},
    {"half", "f16"},
    {"int", "i32"},
    {"uint", "u32"},
    {"float2", "vec2f"},
    {"float3", "vec3f"},
    {"float4", "vec4f"},
    {"vec2", "vec2f"},
    {"vec3", "vec3f"},
    {"vec4", "vec4f"},
    {"mat2", "mat2x2f"},
    {"mat3", "mat3x3f"},
    {"mat4", "mat4x4f"},
    {"float3x3", "mat3x3f"},
    {"float4x4", "mat4x4f"},
    {"lerp", "mix"},
    {"frac", "fract"},
    {"rsqrt", "inverseSqrt"},
    {"dFdx", "dpdx"},
    {"dFdy", "dpdy"},
    {"ddx", "dpdx"},
    {"ddy", "dpdy"},
    {"texture", "textureSample"},
    {"texelFetch", "textureLoad"},
    {"barrier", "workgroupBarrier"},
    {"push_constant", "immediate"},
});

}  // namespace

std::string_view WgslNameFor(std::string_view foreign) {
  for (const auto& [other, own] : kForeignNames) {
    if (other == foreign) return own;
  }
  return {};
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::array<std::array<uint8_t, kLongestWord + 1>, kLongestWord + 1> cost{};
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      int best = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                           cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, cost[i - 2][j - 2] + 1);
      }
      cost[i][j] = best;
    }
  }
  return cost[a.size()][b.size()];
}

std::string DidYouMean(std::string_view word, std::span<const std::string_view> candidates) {
  std::string_view best;
  size_t best_distance = (word.size() / 3) + 1;
  size_t compared = 0;
  for (const std::string_view candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (longer > kLongestWord || longer - shorter >= best_distance) continue;
    if (++compared > kMostCompared) break;
    const size_t distance = EditDistance(word, candidate);
    if (distance != 0 && distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best.empty() ? "" : Concat("; did you mean '", best, "'?");
}

std::string JoinChoices(std::span<const std::string> choices) {
  std::string text;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (i != 0) text += i + 1 == choices.size() ? " or " : ", ";
    text += choices[i];
  }
  return text;
}

std::string UnknownWord(std::string_view kind, std::string_view word,
                        std::span<const std::string_view> candidates) {
  std::string hint = DidYouMean(word, candidates);
  if (hint.empty()) {
    hint =
        "; expected " + JoinChoices(std::vector<std::string>(candidates.begin(), candidates.end()));
  }
  return Concat("unknown ", kind, " '", word, "'", hint);
}

}  // namespace refract::wgsl
