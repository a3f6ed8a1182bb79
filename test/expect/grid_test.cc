// How the size that a test asks for becomes a launch.

#include "host/grid.h"

#include <gmock/gmock.h>

#include "host/errors.h"

namespace refract::host {
namespace {

using ::testing::ElementsAre;

constexpr runtime::Limits kLimits = {.workgroup_size = {256, 256, 64},
                                     .workgroup_invocations = 256};

Grid GridOf(const char* global) {
  Grid grid;
  grid.Set("global", global);
  return grid;
}

TEST(Grid, PicksAWorkgroupSizeThatDividesIt) {
  const runtime::Launch launch = PlanLaunch(GridOf("10,35"), {}, kLimits);
  EXPECT_THAT(launch.workgroup_size, ElementsAre(10, 5, 1));
  EXPECT_THAT(launch.workgroup_count, ElementsAre(1, 7, 1));
  EXPECT_EQ(launch.dimensions, 2U);
}

TEST(Grid, PicksLargerWorkgroupsWhereThereWouldBeTooMany) {
  runtime::Limits limits = kLimits;
  limits.workgroup_count[0] = 65535;
  EXPECT_EQ(PlanLaunch(GridOf("8388608"), {}, limits).workgroup_size[0], 256U);
}

TEST(Grid, MustSuitTheKernelAndTheDevice) {
  Grid grid = GridOf("10,35");
  EXPECT_THROW(PlanLaunch(grid, {.workgroup_size = {{4, 1, 1}}}, kLimits), UsageError);
  grid.Set("local", "10,35");
  EXPECT_THROW(PlanLaunch(grid, {}, kLimits), runtime::Unsupported);
}

}  // namespace
}  // namespace refract::host
