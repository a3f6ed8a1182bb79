// What docs/hidden-arguments.md promises a host, and what is refused.
// test/run/hidden runs the code.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {
namespace {

using Kind = HiddenArgument::Kind;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Result Build(std::string_view text, Options options = {}) {
  options.opencl_options = {"-cl-std=CL2.0", "-w"};
  options.validate = true;
  return Compile({Language::kOpenCl, "test.cl", text}, options);
}

// With no slot if the entry point has none of that kind.
HiddenArgument Hidden(const Result& result, size_t entry_point, Kind kind) {
  const auto& hidden = result.reflection.entry_points.at(entry_point).hidden_arguments;
  const auto found = std::ranges::find(hidden, kind, &HiddenArgument::kind);
  return found == hidden.end() ? HiddenArgument() : *found;
}

constexpr std::string_view kProgram = R"(
int zeros[100];
short counter = 0x0102;
constant int kTable[100] = {1, 2};
kernel void all(global int* out, int i) { printf("%d %v2f\n", zeros[i]++ + kTable[i], (float2)i); }
kernel void counts() { counter++; }
kernel void none(global int* a, global int* b, global int* c, int d, int e) { *a = 1; }
)";

TEST(HiddenArguments, FollowTheNamedOnesOnEachTarget) {
  for (const auto& [target, kind, first] : {std::tuple{Target::kSpirv, Slot::Kind::kDescriptor, 2U},
                                            {Target::kMsl, Slot::Kind::kBuffer, 1U},
                                            {Target::kOpenCl, Slot::Kind::kKernelArgument, 2U}}) {
    const Result result = Build(kProgram, {.target = target});
    ASSERT_TRUE(result.ok()) << Messages(result);
    EXPECT_EQ(result.reflection.entry_points[0].resources.size(), 2U);
    EXPECT_EQ(Hidden(result, 0, Kind::kPrintfBuffer).slot.kind, kind);
    EXPECT_EQ(Hidden(result, 0, Kind::kPrintfBuffer).slot.index, first);
    EXPECT_EQ(Hidden(result, 0, Kind::kProgramData).slot.index, first + 1);
    EXPECT_EQ(Hidden(result, 0, Kind::kProgramData).size, 404U);
    EXPECT_THAT(result.reflection.program_data, ElementsAre(2, 1));
    EXPECT_THAT(result.reflection.strings, ElementsAre("%d %v2f\n"));
    EXPECT_EQ(result.reflection.constant_data.empty(), target != Target::kSpirv);
    EXPECT_FALSE(result.reflection.features.Has(Feature::kFp64));
    for (const Kind unused : {Kind::kPrintfBuffer, Kind::kProgramData, Kind::kConstantData}) {
      EXPECT_EQ(Hidden(result, 2, unused).slot.kind, Slot::Kind::kNone);
    }
  }
}

TEST(HiddenArguments, ConstantDataHasABindingThatNoKernelUses) {
  for (const PointerMode mode : {PointerMode::kDescriptors, PointerMode::kAddresses}) {
    const Result result = Build(kProgram, {.pointers = mode});
    ASSERT_TRUE(result.ok()) << Messages(result);
    const HiddenArgument tables = Hidden(result, 0, Kind::kConstantData);
    EXPECT_EQ(tables.slot.kind, Slot::Kind::kDescriptor);
    EXPECT_EQ(tables.slot.index, 6U);
    ASSERT_EQ(tables.size, result.reflection.constant_data.size());
    EXPECT_EQ(result.reflection.constant_data.at(4), 2);
  }
}

TEST(HiddenArguments, VariablesThatAreOnlyReadNeedNoBuffer) {
  const Result result = Build("int a[] = {1, 2}; kernel void k(global int* o) { *o = a[*o]; }");
  ASSERT_TRUE(result.ok()) << Messages(result);
  EXPECT_EQ(Hidden(result, 0, Kind::kProgramData).slot.kind, Slot::Kind::kNone);
  EXPECT_THAT(result.reflection.program_data, IsEmpty());
}

TEST(ProgramVariables, AreSharedBetweenUnits) {
  const std::vector<Source> units = {
      {Language::kOpenCl, "a.cl", "int total; static int own; kernel void a() { total += ++own; }"},
      {Language::kOpenCl, "b.cl",
       "extern int total; static int own; kernel void b() { total -= ++own; }"}};
  const Result result = Compile(units, {.opencl_options = {"-cl-std=CL2.0"}});
  ASSERT_TRUE(result.ok()) << Messages(result);
  EXPECT_EQ(Hidden(result, 1, Kind::kProgramData).size, 3 * sizeof(int));
}

TEST(ProgramVariables, DoNotMixWithConstants) {
  EXPECT_THAT(Messages(Build(R"(constant char* s = "a"; kernel void k() { s++; })")),
              HasSubstr("test.cl:1:16: error: 's' can change and holds a pointer to constant"));
  EXPECT_THAT(
      Messages(Build("int n; global int* constant p[] = {&n}; kernel void k(int i) { ++*p[i]; }")),
      HasSubstr("test.cl:1:29: error: the constant 'p' holds the address of a variable"));
}

}  // namespace
}  // namespace refract
