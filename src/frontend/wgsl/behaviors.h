#pragma once

#include <cstdint>

namespace refract::wgsl {

// WGSL's behavior analysis: the set of ways in which a statement can end, judged by its syntax
// alone. kNext means that execution can go on to the next statement.
using Behaviors = uint8_t;
inline constexpr Behaviors kNext = 1, kBreaks = 2, kContinues = 4, kReturns = 8;

constexpr Behaviors Sequence(Behaviors first, Behaviors second) {
  return (first & kNext) != 0 ? (first & ~kNext) | second : first;
}

constexpr Behaviors SwitchBehaviors(Behaviors cases) {
  return (cases & kBreaks) != 0 ? (cases & ~kBreaks) | kNext : cases;
}

constexpr bool ReachesContinuing(Behaviors body) { return (body & (kNext | kContinues)) != 0; }

constexpr Behaviors LoopBehaviors(Behaviors body, Behaviors continuing) {
  const Behaviors both = ReachesContinuing(body) ? body | continuing : body;
  return (both & kReturns) | ((both & kBreaks) != 0 ? kNext : 0);
}

}  // namespace refract::wgsl
