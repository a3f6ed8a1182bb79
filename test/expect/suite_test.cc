// Directives, and how cases are run and reported.

#include "expect/suite.h"

#include <gmock/gmock.h>

#include "expect/directives.h"
#include "expect/junit.h"

namespace refract::expect {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Verdict = Outcome::Verdict;

Directives Parse(std::string_view text, Language language = Language::kWgsl) {
  return ParseDirectives({language, "test", text});
}

std::string ErrorOf(std::string_view text) {
  try {
    Parse(text);
  } catch (const Failure& failure) {
    return failure.Format("test");
  }
  return {};
}

TEST(Directives, OrdinaryCommentsAreLeftAlone) {
  EXPECT_THAT(Parse("// run it\n//@compute\n// @group(0)\n//@{\n/// //@ run\n"
                    "/* /* */\n//@ run\n*/")
                  .runs,
              IsEmpty());
  EXPECT_THAT(Parse(R"(printf("\"//@ run");)", Language::kOpenCl).runs, IsEmpty());
  EXPECT_EQ(Parse("/* /* */ '\"' //@ run", Language::kOpenCl).runs.size(), 1U);
}

TEST(Directives, BelongToTheLaunchBeforeThem) {
  const Directives directives = Parse(
      "//@ options -DA \"-I a b\"\r\n//@ run first global=4,2\r\n//@ arg x = 1,  // Why.\r\n"
      "//@ 2\r\n//@run\r\n//@ options -DB\r\n//@ expect x = 3 within ulp=2");
  EXPECT_THAT(directives.flags.at(0).words, ElementsAre("-DA", "-I a b"));
  ASSERT_EQ(directives.runs.size(), 2U);
  EXPECT_EQ(directives.runs[0].entry_point, "first");
  EXPECT_EQ(directives.runs[0].inputs.at(0).text, "1, 2");
  EXPECT_THAT(directives.runs[1].flags.at(0).words, ElementsAre("-DB"));
  EXPECT_EQ(directives.runs[1].expected.at(0).position.line, 7U);
  EXPECT_EQ(directives.runs[1].expected.at(0).tolerance.ulps, 2U);
}

TEST(Directives, DiagnosticsAreAboutTheirOwnLineOrTheNext) {
  const auto line = [](uint32_t number) { return Field(&ExpectedDiagnostic::line, number); };
  EXPECT_THAT(Parse("a; //@ error x\n//@ error y\n//@ note z\nb; //@ warning w,\n").diagnostics,
              ElementsAre(line(1), line(4), line(4), line(4)));
}

TEST(Directives, MistakesAreLocatedErrors) {
  const std::pair<const char*, const char*> cases[] = {
      {"//@ run\n  //@ expcet x = 1", "test:2:3: error: unknown directive 'expcet'"},
      {"//@ run\n//@expcet x = 1", "test:2:1: error: unknown directive 'expcet'"},
      {"//@ run\n// @expect x = 1", "test:2:1: error: a directive starts with '//@ '"},
      {"//@ arg x = 1", "must come first"},
      {"//@ run\n//@ expect x", "expected NAME=VALUE"},
      {"//@ run\n//@ expect x = 1,", "the last comma"},
      {"//@ run\n//@ expect x = 1 within ulps=1", "unknown tolerance 'ulps'"},
      {"//@ run workgroup=2", "unknown key 'workgroup'"},
      {"//@ run workgroups=2 global=2", "not both"},
      {"//@ run\n//@ requires f16", "unknown feature 'f16'"},
      {"//@ run\n//@ skip vulkan", "a reason must follow"},
      {"//@ run\n//@ skip vulcan slow", "unknown driver"},
      {"//@ golden spirv", "say 'spvasm'"},
      {"//@ variant -DA\n//@ run", "starts with its name"},
      {"//@ variant a\n//@ variant a\n//@ run", "already a variant"},
      {"//@ run\n//@ variant a", "before the first launch"},
      {"//@ variant a\n//@ run\n//@ only b", "no variant is called 'b'"},
      {"//@ variant a\n//@ variant b\n//@ run\n//@ only b", "test:1:1: error: this variant checks"},
      {"// @variant a -DA\n//@ run", "write '//@ variant'"},
      {"//@ error", "nothing follows"},
      {"//@ requires fp16", "checks nothing"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(ErrorOf(text), HasSubstr(message));
}

TEST(Suite, ACrashAHangOrAnEarlyExitFailsThatCaseAlone) {
  const std::vector<Case> cases = {{.path = "kill -KILL $$"},
                                   {.path = "exec sleep 30"},
                                   {.path = "echo why >&2"},
                                   {.path = "exit 100"}};
  const auto as_script = [](const Case& script) {
    return std::vector<std::string>{"sh", "-c", script.path};
  };
  size_t done = 0;
  const std::vector<CaseReport> reports =
      RunSuite(cases, {4, /*time_limit=*/2, as_script}, [&](const CaseReport&) { ++done; });
  EXPECT_EQ(done, 4U);
  EXPECT_EQ(CountVerdicts(reports, Verdict::kFailed), 3U);
  EXPECT_EQ(reports[0].outcome.details, "it crashed (Killed)");
  EXPECT_THAT(reports[1].outcome.details, HasSubstr("did not finish in 2.0 s"));
  EXPECT_EQ(reports[2].outcome.details, "it exited with status 0\nwhy");
  EXPECT_EQ(reports[3].outcome.verdict, Verdict::kPassed);
}

TEST(Suite, JUnitEscapesWhatXmlCannotHold) {
  const std::vector<CaseReport> reports = {
      {{Case::Kind::kRuns, "vulkan", "é&\".wgsl"}, {Verdict::kFailed, "a<b\x1B\xFF\nmore"}},
      {{Case::Kind::kGolden, "msl", "b.cl"}, {Verdict::kSkipped, "why"}}};
  const std::string xml = ToJUnitXml(reports);
  EXPECT_THAT(xml, HasSubstr(R"(tests="2" failures="1" errors="0" skipped="1")"));
  EXPECT_THAT(xml, HasSubstr(R"(classname="é&amp;&quot;.wgsl" name="vulkan")"));
  EXPECT_THAT(xml, HasSubstr("<failure message=\"a&lt;b\">a&lt;b\nmore</failure>"));
  EXPECT_THAT(xml, HasSubstr(R"(<skipped message="why">)"));
}

}  // namespace
}  // namespace refract::expect
