#include "frontend/wgsl/suggestion.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/concat.h"

namespace refract::wgsl {
namespace {

constexpr size_t kLongestWord = 48;
// Without this limit, each error in a huge program would be compared with every name in it.
constexpr size_t kMostCompared = 1000;

}  // namespace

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
