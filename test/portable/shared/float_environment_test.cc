// Hosts whose threads do not have the default floating-point arithmetic.
#include <gmock/gmock.h>

#include <cfenv>
#include <string>

#include "platform/float_environment.h"
#include "refract/compiler.h"

#ifdef __SSE__
#include <pmmintrin.h>
#endif

namespace refract {
namespace {

using testing::HasSubstr;

// A third, a subnormal product, and a conversion that is not exact.
constexpr Source kConstants = {Language::kWgsl, "constants.wgsl", R"(
@group(0) @binding(0) var<storage, read_write> out: vec3f;
@compute @workgroup_size(1) fn main() {
  out = vec3f(1f / 3f, 0x1p-100f * 0x1p-40f, f32(16777219u));
})"};

void ExpectExactConstants() {
  EXPECT_THAT(Compile(kConstants, {.target = Target::kIr}).code,
              HasSubstr("(0.33333334f, 7.17e-43f, 16777220.0f)"));
}

TEST(FloatEnvironment, RoundingChangesNoConstantAndIsKept) {
  const platform::DefaultFloatEnvironment restored;
  std::fesetround(FE_DOWNWARD);
  ExpectExactConstants();
  EXPECT_EQ(std::fegetround(), FE_DOWNWARD);
}

#ifdef __GLIBC__
TEST(FloatEnvironment, AnOverflowDoesNotTrap) {
  const platform::DefaultFloatEnvironment restored;
  feenableexcept(FE_OVERFLOW | FE_INVALID);
  EXPECT_EQ(Check({Language::kWgsl, "a.wgsl", "const a = 1e308 * 10;"}).status, Status::kRejected);
  EXPECT_EQ(Check({Language::kWgsl, "a.wgsl", "const a = sqrt(-1);"}).status, Status::kRejected);
}
#endif

#ifdef __SSE__
TEST(FloatEnvironment, FlushingChangesNoConstantAndIsKept) {
  const platform::DefaultFloatEnvironment restored;
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
  ExpectExactConstants();
  EXPECT_EQ(_MM_GET_FLUSH_ZERO_MODE(), _MM_FLUSH_ZERO_ON);
}
#endif

}  // namespace
}  // namespace refract
