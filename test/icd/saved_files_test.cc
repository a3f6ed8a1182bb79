// Sources as people save them, and applications with a locale of their own.

#include <array>

#include "icd/application.h"
#include "support/saved_forms.h"

namespace refract::icd {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class SavedSources : public DriverTest {
 protected:
  // With the pieces' lengths, as an application that has read two files gives them.
  cl_program FromPieces(const std::string& first, const std::string& second) {
    std::array<const char*, 2> pieces = {first.data(), second.data()};
    const std::array<size_t, 2> lengths = {first.size(), second.size()};
    return Keep(Make(clCreateProgramWithSource, context, 2, pieces.data(), lengths.data()));
  }
};

constexpr const char* kMacro = "// A comment.\n#define HERE \\\n  __LINE__\n";
constexpr const char* kKernel = "kernel void k(global int* out) {\n  *out = HERE;\n}\n";

TEST_F(SavedSources, KeepTheirLines) {
  for (const auto& [name, text] : SavedFormsOfOpenCl(kKernel)) {
    cl_program program = FromPieces(kMacro, text);
    ASSERT_OK(TryBuild(program, "-Werror")) << name << LogOf(program);
    EXPECT_THAT(ResultsOf(program, 1), ElementsAre(5)) << name;
  }
}

TEST_F(SavedSources, InUtf16AreToldSo) {
  for (const auto& [name, text] : Utf16Forms(kKernel)) {
    cl_program program = FromPieces(text, "");
    EXPECT_EQ(TryBuild(program), CL_BUILD_PROGRAM_FAILURE) << name;
    EXPECT_THAT(LogOf(program), HasSubstr("UTF-16")) << name;
  }
}

TEST_F(SavedSources, PrintPointsInAnyLocale) {
  const DecimalCommaLocale locale;
  cl_program program = Build(R"(
      kernel void k(global int* out) { printf("%.2f %v2hlg\n", 1234.5f, (float2)(0.5f, HALF)); })",
                             "-DHALF=1.5f");
  testing::internal::CaptureStdout();
  ResultsOf(program, 1);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "1234.50 0.5,1.5\n");
}

}  // namespace
}  // namespace refract::icd
