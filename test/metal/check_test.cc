// The check accepts every file in accepted/ and kernels/. Each in rejected/ breaks one rule, on the
// line that says `// error: TEXT`.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "metal_standin/xcrun.h"
#include "platform/files.h"
#include "platform/process.h"
#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {
namespace {

using testing::HasSubstr;

Result CheckMsl(std::string_view text, const Options& options = {}) {
  return Check({Language::kMsl, "test.metal", text}, options);
}

std::string NameOf(const testing::TestParamInfo<std::string>& file) {
  return platform::StemOf(file.param);
}

using Accepted = testing::TestWithParam<std::string>;
INSTANTIATE_TEST_SUITE_P(Programs, Accepted, testing::ValuesIn(platform::ListFiles("accepted")),
                         NameOf);
INSTANTIATE_TEST_SUITE_P(Kernels, Accepted, testing::ValuesIn(platform::ListFiles("kernels")),
                         NameOf);

TEST_P(Accepted, HasNoErrors) {
  const Result result = CheckMsl(platform::ReadFile(GetParam()));
  EXPECT_TRUE(result.ok()) << Messages(result);
}

using Rejected = testing::TestWithParam<std::string>;
INSTANTIATE_TEST_SUITE_P(Programs, Rejected, testing::ValuesIn(platform::ListFiles("rejected")),
                         NameOf);

TEST_P(Rejected, HasItsError) {
  constexpr std::string_view kMarker = "// error: ";
  const Result result = CheckMsl(platform::ReadFile(GetParam()));
  ASSERT_EQ(result.status, Status::kRejected);
  const Diagnostic& first =
      *std::ranges::find(result.diagnostics, Severity::kError, &Diagnostic::severity);
  const size_t marker = first.source_line.find(kMarker);
  ASSERT_NE(marker, std::string::npos) << Messages(result);
  EXPECT_THAT(first.message, HasSubstr(first.source_line.substr(marker + kMarker.size())));
}

TEST(MetalCheck, LaterVersionsAllowMore) {
  const std::pair<std::string, uint32_t> cases[] = {{"recursion", 240},
                                                    {"threadgroup_matrix", 300},
                                                    {"function_of_a_later_version", 310},
                                                    {"lambda", 320},
                                                    {"coherent_buffer", 320}};
  for (const auto& [name, version] : cases) {
    const Result result =
        CheckMsl(platform::ReadFile("rejected/" + name + ".metal"), {.msl_version = version});
    EXPECT_TRUE(result.ok()) << Messages(result);
  }
}

TEST(MetalCheck, TakesMacroDefinitions) {
  EXPECT_TRUE(CheckMsl("constant int n = COUNT;", {.opencl_options = {"-DCOUNT=4"}}).ok());
}

TEST(MetalCheck, MessagesUseMetalsWords) {
  EXPECT_THAT(Messages(CheckMsl("void f(device half* p) { threadgroup half* q = p; }")),
              HasSubstr("'threadgroup half *'"));
}

TEST(MetalCheck, ReadsFilesAsPeopleSaveThem) {
  EXPECT_TRUE(
      CheckMsl("\xEF\xBB\xBF#define V(a) \\\r\n a.x\r\nfloat f(float2 v) { return V(v); }").ok());
}

// Puts a script of that name in place of the PATH, for one test.
class Xcrun : public testing::Test {
 protected:
  ~Xcrun() override { setenv("PATH", path_.c_str(), /*overwrite=*/1); }

  std::optional<Status> CheckWithScript(const std::string& script, const Options& options = {}) {
    platform::ReplaceFile(folder_.PathOf("xcrun"), "#!/bin/sh\n" + script);
    chmod(folder_.PathOf("xcrun").c_str(), S_IRWXU);
    setenv("PATH", folder_.path().c_str(), /*overwrite=*/1);
    return metal::CheckWithXcrun("kernel void k() {}", options, diagnostics);
  }

  SourceSet sources;
  Diagnostics diagnostics{sources};

 private:
  platform::TemporaryFolder folder_;
  std::string path_ = platform::GetEnvironmentVariable("PATH").value_or("");
};

TEST_F(Xcrun, ReportsWhatItPrints) {
  EXPECT_EQ(CheckWithScript("[ $4 = --version ] && exit; echo no to $2 $4 >&2; exit 1"),
            Status::kRejected);
  EXPECT_THAT(diagnostics.Take().at(0).message, HasSubstr("no to macosx -std=macos-metal2.3"));
}

TEST_F(Xcrun, TakesTheSdkThatXcodeNames) {
  setenv("SDKROOT", "/Platforms/iPhoneOS.platform/SDKs/iPhoneOS17.2.sdk", /*overwrite=*/1);
  CheckWithScript("[ $4 = --version ] && exit; echo no to $2 $4 >&2; exit 1");
  unsetenv("SDKROOT");
  EXPECT_THAT(diagnostics.Take().at(0).message, HasSubstr("no to iphoneos -std=ios-metal2.3"));
}

TEST_F(Xcrun, TakesTheSdkOfThePlatformInTheOptions) {
  setenv("SDKROOT", "macosx", /*overwrite=*/1);
  CheckWithScript("[ $4 = --version ] && exit; echo no to $2 $4 >&2; exit 1",
                  {.metal_platform = MetalPlatform::kIos});
  unsetenv("SDKROOT");
  EXPECT_THAT(diagnostics.Take().at(0).message, HasSubstr("no to iphoneos -std=ios-metal2.3"));
}

TEST_F(Xcrun, LinksToo) {
  EXPECT_NE(CheckWithScript("[ $3 = metal ] && exit; echo undefined symbol >&2; exit 1"),
            Status::kOk);
  EXPECT_THAT(diagnostics.Take().at(0).message,
              HasSubstr("xcrun metallib exited with status 1:\nundefined symbol"));
  EXPECT_EQ(CheckWithScript("exit 0"), Status::kOk);
}

TEST_F(Xcrun, IsPassedOverWithoutMetalsCompiler) {
  EXPECT_EQ(CheckWithScript("exit 72"), std::nullopt);
  EXPECT_FALSE(diagnostics.has_errors());
}

}  // namespace
}  // namespace refract
