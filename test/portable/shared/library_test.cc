// The shared library. On Windows, its headers must stand the macros of windows.h.
#ifdef _WIN32
#undef NOMINMAX
#include <windows.h>
#endif

#include "refract/compiler.h"
#include "refract/refract.h"

// This comes last, since only our own headers are on trial.
#include <gmock/gmock.h>

namespace refract {
namespace {

// Returns the IR of a shader that stores the expression.
std::string Fold(const std::string& expression) {
  const std::string text =
      "@group(0) @binding(0) var<storage, read_write> out: f32;"
      "@compute @workgroup_size(1) fn main() { out = " +
      expression + "; }";
  const Result result =
      Program(Source{Language::kWgsl, "a.wgsl", text}).Compile({.target = Target::kIr});
  return result.ok() ? result.code : Format(result.diagnostics.at(0));
}

// Abstract floats are doubles, so these show a double's last bits.
TEST(Library, FoldsToTheClosestDouble) {
  EXPECT_EQ(Fold("sin(1e22) + 0.8522008497671888"), Fold("0.0"));
  EXPECT_EQ(Fold("exp(1.0) - 0x1.5bf0a8b145769p+1"), Fold("0.0"));
  EXPECT_EQ(Fold("pow(10.0, 22.0) - 1e22"), Fold("0.0"));
  EXPECT_EQ(Fold("ldexp(1.5, -1074) / 0x1p-1074"), Fold("2.0"));
  EXPECT_THAT(Fold("2.0"), testing::HasSubstr("2.0f"));
}

TEST(Library, FoldsTheExtremesOfZerosInEitherOrder) {
  EXPECT_NE(Fold("-0.0"), Fold("0.0"));
  EXPECT_EQ(Fold("min(0.0, -0.0)"), Fold("-0.0"));
  EXPECT_EQ(Fold("min(-0.0, 0.0)"), Fold("-0.0"));
  EXPECT_EQ(Fold("max(0.0, -0.0)"), Fold("0.0"));
  EXPECT_EQ(Fold("max(-0.0, 0.0)"), Fold("0.0"));
}

TEST(Library, ExportsBothInterfaces) {
  EXPECT_EQ(Version(), refract_version());
  EXPECT_TRUE(FeatureSet::All().Has(FindFeature("fp16").value()));
}

}  // namespace
}  // namespace refract
