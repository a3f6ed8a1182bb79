// A long loop gives the right value or an error, whichever the driver. Old lavapipe gives the
// error.
#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "base/concat.h"
#include "expect/checks.h"
#include "runtime/drivers/drivers.h"

namespace refract::workarounds {
namespace {

using Verdict = expect::Outcome::Verdict;

// The result depends on every trip, and a driver cannot find it without making them.
constexpr std::string_view kShaders = R"(
@group(0) @binding(0) var<storage> trips: u32;
@group(0) @binding(1) var<storage, read_write> out: u32;

fn bits_below(end: u32) -> u32 {
  var count = 0u;
  for (var i = 0u; i < end; i++) { count += countOneBits(i); }
  return count;
}
// For a power of two.
fn is_right() -> bool { return bits_below(trips) == trips / 2 * firstLeadingBit(trips); }

@compute @workgroup_size(1) fn plain() { out = u32(is_right()); }
@compute @workgroup_size(1) fn returns_early() {
  out = 0;
  if !is_right() { return; }
  out = 1;
}
@compute @workgroup_size(16) fn with_barriers(@builtin(local_invocation_index) i: u32) {
  workgroupBarrier();
  if i == 15 { out = u32(is_right()); }
  workgroupBarrier();
}

fn corner(i: u32) -> vec4f { return vec4f(array(-1.0, 3, -1)[i], array(-1.0, -1, 3)[i], 0, 1); }
@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return corner(i); }
@vertex fn cover_if_right(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return corner(i) * f32(is_right());
}
@fragment fn one() -> @location(0) u32 { return 1; }
@fragment fn one_if_right() -> @location(0) u32 { return u32(is_right()); }
@fragment fn discard_if_wrong() -> @location(0) u32 {
  if !is_right() { discard; }
  return 1;
}
)";

expect::Outcome Perform(std::string_view work, uint32_t trips) {
  const bool draws = work.starts_with("draw");
  const std::string text =
      Concat("//@ ", work, "\n//@ arg trips = ", trips, '\n',
             draws ? "//@ arg frame:0 = texture:1x1:r32uint:0\n//@ expect frame:0 = 1\n"
                   : "//@ arg out = 0\n//@ expect out = 1\n",
             kShaders);
  const expect::CaseSettings settings;
  expect::TestFile file = {
      .source = {.language = Language::kWgsl, .name = "loops.wgsl", .text = text},
      .settings = settings};
  file.directives = expect::ParseDirectives(file.source.source());
  return expect::CheckRuns(file, *runtime::FindDriver("vulkan")->open({.validate = true}));
}

class LongLoops : public testing::TestWithParam<std::string_view> {};

TEST_P(LongLoops, AreNotReportedWithinTheLimit) {
  const expect::Outcome outcome = Perform(GetParam(), 1 << 12);
  EXPECT_EQ(outcome.verdict, Verdict::kPassed) << outcome.details;
}

TEST_P(LongLoops, AreRightOrAnError) {
  const expect::Outcome outcome = Perform(GetParam(), 1 << 17);
  if (outcome.verdict == Verdict::kPassed) return;
  EXPECT_EQ(outcome.verdict, Verdict::kFailed);
  EXPECT_THAT(outcome.details, testing::HasSubstr("the driver left a loop early"));
}

INSTANTIATE_TEST_SUITE_P(Stages, LongLoops,
                         testing::Values("run plain", "run returns_early", "run with_barriers",
                                         "draw cover_if_right one", "draw cover one_if_right",
                                         "draw cover discard_if_wrong",
                                         "draw cover_if_right one_if_right"));

}  // namespace
}  // namespace refract::workarounds
