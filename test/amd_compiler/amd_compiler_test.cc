// AMD's compiler builds a pipeline for every launch and draw of our expectation files. Nothing
// runs.
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "expect/checks.h"
#include "host/build.h"
#include "pipelines.h"
#include "tools/refract/command_line.h"

namespace refract::test {
namespace {

// Version 0 gets the workarounds of every version.
const runtime::DeviceInfo kRadv = {.features = FeatureSet::All(),
                                   .driver = {.kind = TargetDriver::Kind::kAmdMesa}};

// A file with variants is built once, as its first variant.
std::set<std::string> FilesWithRuns() {
  std::set<std::string> paths;
  for (const expect::Case& found : expect::FindCases({"../run", "../../examples"}, {"vulkan"})) {
    if (found.kind == expect::Case::Kind::kRuns) paths.insert(found.path);
  }
  return paths;
}

std::string NameOf(const testing::TestParamInfo<std::string>& path) {
  std::string name = path.param.substr(path.param.find_first_not_of("./"));
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

std::vector<Result> CompileStages(const expect::TestFile& file, const expect::Run& run) {
  Options options = file.OptionsWith(run.flags);
  std::vector names = {run.entry_point.empty() ? options.entry_point : run.entry_point};
  if (const auto& draw = run.work.draw) {
    names = {draw->vertex.entry_point};
    if (draw->fragment) names.push_back(draw->fragment->entry_point);
  }
  std::vector<Result> stages;
  for (const host::SourceFile* program : file.ProgramsOf(run)) {
    options.entry_point = names[stages.size()];
    stages.push_back(host::CompileFor(kRadv, *program, options));
  }
  return stages;
}

// The files share a device, since making one takes longer than most of them do.
class AmdCompiler : public testing::TestWithParam<std::string> {
 protected:
  static void SetUpTestSuite() { shared_device.emplace(runtime::DeviceRequest()); }
  static void TearDownTestSuite() { shared_device.reset(); }

  static inline std::optional<runtime::vulkan::LogicalDevice> shared_device;
};

TEST_P(AmdCompiler, BuildsEveryPipeline) {
  runtime::vulkan::LogicalDevice& device = *shared_device;
  constexpr uint32_t kAmd = 0x1002;
  ASSERT_EQ(device.capabilities().properties().vendorID, kAmd) << "run this through ctest";

  const expect::CaseSettings settings = {.apply_flags = tool::ApplyFlags};
  expect::TestFile file = {.source = host::LoadSource(GetParam()), .settings = settings};
  file.ReadDirectives();
  if (file.directives.required_features.Has(Feature::kSubgroupMatrix))
    GTEST_SKIP() << "neither family has matrix units";
  std::set<std::string> built;
  for (const expect::Run& run : file.directives.runs) {
    SCOPED_TRACE(testing::Message() << GetParam() << ':' << run.position.line);
    const std::vector<Result> stages = CompileStages(file, run);
    std::string code;
    for (const Result& stage : stages) {
      ASSERT_TRUE(stage.ok()) << host::FormatDiagnostics(stage);
      code += stage.code;
    }
    if (built.insert(code).second) {
      EXPECT_NO_THROW(BuildPipeline(device, stages));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Files, AmdCompiler, testing::ValuesIn(FilesWithRuns()), NameOf);

}  // namespace
}  // namespace refract::test
