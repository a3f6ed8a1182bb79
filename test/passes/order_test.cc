// Tests that the contracts catch a pass that is listed in the wrong place.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "base/concat.h"
#include "ir/pass.h"
#include "pipelines.h"

namespace refract::test {
namespace {

using testing::HasSubstr;

// Returns the message with which the order is refused, or nothing if it is accepted.
std::string FaultIn(ir::Pipeline pipeline, const std::vector<ir::Step>& steps) {
  pipeline.steps = steps;
  try {
    ir::CheckOrder(pipeline);
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

std::string FaultAfterSwap(const ir::Pipeline& pipeline, std::string_view first,
                           std::string_view second) {
  std::vector<ir::Step> steps(pipeline.steps.begin(), pipeline.steps.end());
  const auto step_called = [&](std::string_view name) -> ir::Step& {
    const auto found =
        std::ranges::find(steps, name, [](const ir::Step& step) { return step.pass.name; });
    return steps.at(found - steps.begin());
  };
  std::swap(step_called(first), step_called(second));
  return FaultIn(pipeline, steps);
}

TEST(Order, EveryPipelineKeepsItsContracts) {
  for (const ir::Pipeline* pipeline : AllPipelines()) {
    EXPECT_EQ(FaultIn(*pipeline, {pipeline->steps.begin(), pipeline->steps.end()}), "");
  }
}

// A build for shaders alone leaves those passes out, so no pass may give a shader a need for one.
TEST(Order, NoShaderNeedsAPassThatIsOnlyForKernels) {
  const auto follow = [](const ir::Pipeline& pipeline, ir::Properties properties) {
    for (const ir::Step& step : pipeline.steps) {
      if (!ir::IsOnlyForKernels(step.pass)) {
        properties |= step.pass.adds;
      } else if (!step.pass.skips_shaders) {
        EXPECT_EQ(properties & step.pass.clears, 0U) << step.pass.name;
      }
    }
    return properties;
  };
  const ir::Properties common = follow(kCommonPipeline, ir::kSpirvProperties);
  for (const ir::Pipeline* pipeline : AllPipelines()) {
    EXPECT_EQ(follow(*pipeline, common) & ir::kKernels, 0U) << pipeline->name;
  }
}

TEST(Order, APassBeforeTheOneThatItNeedsIsNamed) {
  EXPECT_THAT(FaultAfterSwap(kCommonPipeline, "make_unwritten_variables_constant",
                             "gather_program_variables"),
              HasSubstr("broken contract: gather_program_variables cannot take program-scope "
                        "variables that are never written"));
  EXPECT_THAT(FaultAfterSwap(BackEndOf(Target::kSpirv).pipeline, "bind_kernel_memory",
                             "resolve_kernel_pointers"),
              HasSubstr("broken contract: resolve_kernel_pointers cannot take kernels' buffer and "
                        "image parameters; no earlier pass clears that, and bind_kernel_memory "
                        "clears it too late"));
}

TEST(Order, APassAfterTheOneThatLowersItsOutputIsNamed) {
  EXPECT_THAT(FaultAfterSwap(kCommonPipeline, "saturate_image_writes", "pass_image_formats"),
              HasSubstr("broken contract: a back end cannot take queries of an image's format; "
                        "saturate_image_writes adds that"));
}

// Moves each pass in turn to the front. That must fail if the pass cannot take the first input.
TEST(Order, EveryNeedIsEnforced) {
  int moved = 0;
  for (const ir::Pipeline* pipeline : AllPipelines()) {
    for (size_t index = 0; index < pipeline->steps.size(); ++index) {
      const ir::Pass& pass = pipeline->steps[index].pass;
      const ir::Properties unmet = pass.needs_no & pipeline->takes;
      if (unmet == 0) continue;
      std::vector<ir::Step> steps(pipeline->steps.begin(), pipeline->steps.end());
      std::swap(steps[0], steps[index]);
      EXPECT_THAT(
          FaultIn(*pipeline, steps),
          HasSubstr(Concat("broken contract: ", pass.name, " cannot take ", ir::Describe(unmet))));
      ++moved;
    }
  }
  EXPECT_GT(moved, 50);
}

TEST(Order, AMissingPassIsNamedByWhatItLeaves) {
  const ir::Pipeline& pipeline = BackEndOf(Target::kMsl).pipeline;
  std::vector<ir::Step> steps(pipeline.steps.begin(), pipeline.steps.end());
  std::erase_if(steps, [](const ir::Step& step) { return step.pass.name == "bound_loops"; });
  EXPECT_THAT(
      FaultIn(pipeline, steps),
      testing::EndsWith("cannot take loops that must be made to end; no earlier pass clears that"));
}

}  // namespace
}  // namespace refract::test
