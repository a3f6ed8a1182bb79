#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <string_view>

#include "passes/workarounds/workaround.h"
#include "refract/compiler.h"
#include "refract/refract.h"

namespace refract::workarounds {
namespace {

constexpr std::string_view kShader = "@compute @workgroup_size(1) fn main() {}";

constexpr Workaround Row(AlsoFor also_for) {
  return {.name = "example",
          .drivers = {{{.driver = Driver::kArm},
                       {.driver = Driver::kAmdMesa, .since = {23, 1}, .fixed_in = {25, 3}}}},
          .also_for = also_for};
}

TEST(Workarounds, FollowTheDriverAndItsVersion) {
  const auto is_on = [](TargetDriver driver) {
    return IsOn(Row(AlsoFor::kUnnamedDriver), {.driver = driver});
  };
  EXPECT_TRUE(is_on({Driver::kArm, 99, 0}));
  EXPECT_FALSE(is_on({Driver::kNvidia}));
  EXPECT_FALSE(is_on({Driver::kOther}));
  EXPECT_TRUE(is_on({Driver::kAmdMesa}));
  EXPECT_FALSE(is_on({Driver::kAmdMesa, 23, 0}));
  EXPECT_TRUE(is_on({Driver::kAmdMesa, 23, 1}));
  EXPECT_TRUE(is_on({Driver::kAmdMesa, 25, 2}));
  EXPECT_FALSE(is_on({Driver::kAmdMesa, 25, 3}));
}

TEST(Workarounds, OnlyCheapOnesAreOnWithNoDriverNamed) {
  EXPECT_FALSE(IsOn(Row(AlsoFor::kNobody), {}));
  EXPECT_TRUE(IsOn(Row(AlsoFor::kUnnamedDriver), {}));
  EXPECT_TRUE(IsOn(Row(AlsoFor::kEveryDriver), {.driver = {Driver::kOther}}));
}

TEST(Workarounds, CanSpareSomeDrivers) {
  Workaround row = Row(AlsoFor::kEveryDriver);
  row.spared = {Driver::kSwiftShader, Driver::kArm};
  EXPECT_TRUE(IsOn(row, {}));
  EXPECT_TRUE(IsOn(row, {.driver = {Driver::kNvidia}}));
  EXPECT_FALSE(IsOn(row, {.driver = {Driver::kSwiftShader}}));
  EXPECT_FALSE(IsOn(row, {.driver = {Driver::kArm}}));
}

TEST(Workarounds, ApplyOnlyToTheirTarget) {
  EXPECT_TRUE(IsOn(Row(AlsoFor::kEveryDriver), {.target = Target::kSpirvAssembly}));
  EXPECT_FALSE(IsOn(Row(AlsoFor::kEveryDriver), {.target = Target::kMsl}));
}

TEST(Workarounds, TheLastChoiceDecides) {
  const Workaround row = Row(AlsoFor::kNobody);
  EXPECT_TRUE(IsOn(row, {.workarounds = {{"all", false}, {"example", true}}}));
  EXPECT_TRUE(IsOn(row, {.workarounds = {{"example", false}, {"all", true}}}));
  EXPECT_FALSE(IsOn(row, {.driver = {Driver::kArm}, .workarounds = {{"example", false}}}));
}

TEST(Workarounds, EveryRowIsCompleteAndHasItsOwnName) {
  std::set<std::string_view> names = {"all", ""};
  for (const Workaround* row : AllRows()) {
    EXPECT_TRUE(names.insert(row->name).second) << row->name;
    EXPECT_FALSE(row->fault.empty() || row->evidence.empty() || row->remedy.empty()) << row->name;
    EXPECT_TRUE(row->also_for == AlsoFor::kEveryDriver || row->drivers[0].driver != Driver::kAny)
        << row->name;
  }
}

TEST(Workarounds, AnUnknownNameIsAnInvalidOption) {
  const Source source = {Language::kWgsl, "a.wgsl", kShader};
  const Options options = {.workarounds = {{"byte_swap"}}};
  for (const Result& result :
       {Check(source, options), Compile(source, options), Program(source).Compile(options)}) {
    ASSERT_EQ(result.status, Status::kInvalidOptions);
    EXPECT_THAT(result.diagnostics.at(0).message,
                testing::StartsWith("unknown workaround 'byte_swap'; there are: all, "));
  }
}

TEST(Workarounds, CanBeChosenFromC) {
  const auto status_with = [](uint32_t driver, const char* name) {
    refract_options* options = refract_options_create();
    refract_options_set_driver(options, driver, 580, 0);
    refract_options_set_workaround(options, name, false);
    const refract_source source = {REFRACT_LANGUAGE_WGSL, "a.wgsl", kShader.data(), kShader.size()};
    refract_result* result = refract_compile(&source, 1, options);
    const uint32_t status = result->status;
    refract_result_destroy(result);
    refract_options_destroy(options);
    return status;
  };
  EXPECT_EQ(status_with(REFRACT_DRIVER_NVIDIA, "byte_swaps"), REFRACT_STATUS_OK);
  EXPECT_EQ(status_with(REFRACT_DRIVER_NVIDIA, "nothing"), REFRACT_STATUS_INVALID_OPTIONS);
  EXPECT_EQ(status_with(REFRACT_DRIVER_NVIDIA, nullptr), REFRACT_STATUS_INVALID_OPTIONS);
  EXPECT_EQ(status_with(1000, "byte_swaps"), REFRACT_STATUS_INVALID_OPTIONS);
}

}  // namespace
}  // namespace refract::workarounds
