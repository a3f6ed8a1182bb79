// Text as people save it, and hosts with a locale of their own.

#include <gmock/gmock.h>

#include <regex>

#include "api/samples.h"
#include "support/saved_forms.h"

namespace refract {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* kHeader = "int twice(int x) { return 2 * x; }\nint unused(void) { 1; }\n";
constexpr const char* kIncluder = R"(int first(int x) { return x + __LINE__; }
#include "twice.h"
#define SUM(a) \
  (first(a) + twice(a))  // A comment ends with its line.
kernel void k(global int* out) {
  *out = SUM(*out) + __LINE__;
}
)";

// All that has a line or a column in it. Stripping leaves out the embedded text and its comments.
std::string Outcome(const std::string& source, const std::string& header) {
  const Result result =
      Compile({Language::kOpenCl, "k.cl", source}, {.target = Target::kSpirvAssembly,
                                                    .source_lines = true,
                                                    .read_file = ReaderOf({{"twice.h", header}}),
                                                    .strip = true});
  return Messages(result) + result.code;
}

TEST(SavedFiles, OfOpenClGiveTheSameCodeAndPlaces) {
  const std::string plain = Outcome(kIncluder, kHeader);
  EXPECT_THAT(plain, HasSubstr("twice.h:2:20: warning: "));
  EXPECT_THAT(plain, HasSubstr("OpLine"));
  for (const auto& [name, text] : SavedFormsOfOpenCl(kIncluder)) {
    EXPECT_EQ(Outcome(text, kHeader), plain) << name;
  }
  for (const auto& [name, text] : SavedFormsOfOpenCl(kHeader)) {
    EXPECT_EQ(Outcome(kIncluder, text), plain) << name << ", in the header";
  }
}

TEST(SavedFiles, OfWgslStayStrictInMemory) {
  EXPECT_THAT(Messages(Check({Language::kWgsl, "a.wgsl", "\xEF\xBB\xBF const a = 1;"})),
              HasSubstr("byte-order mark"));
}

TEST(SavedFiles, InUtf16AreToldSo) {
  for (const auto& [name, text] : Utf16Forms(kHeader)) {
    SCOPED_TRACE(name);
    for (const Language language : {Language::kWgsl, Language::kOpenCl, Language::kMsl}) {
      EXPECT_EQ(Messages(Check({language, "a", text})),
                "a:1:1: error: the file is in UTF-16; save it as UTF-8\n");
    }
    EXPECT_THAT(Outcome(text, kHeader), StartsWith("k.cl:1:1: error: the file is in UTF-16"));
    EXPECT_THAT(Outcome(kIncluder, text), HasSubstr("twice.h': the file is in UTF-16"));
  }
}

std::string AllOutputs(const Source& source) {
  std::string outputs;
  for (const Target target :
       {Target::kSpirv, Target::kSpirvAssembly, Target::kMsl, Target::kOpenCl, Target::kIr}) {
    Result result = Compile(source, {.target = target, .validate = true});
    EXPECT_TRUE(result.ok()) << Messages(result);
    if (target == Target::kSpirvAssembly) {
      // The disassembler names a constant after its digits, as the locale groups them.
      result.code = std::regex_replace(result.code, std::regex(R"( *%\w+)"), "%");
    }
    outputs += result.code + ToJson(result.reflection, target);
  }
  return outputs;
}

TEST(Locale, ChangesNoOutput) {
  const Source sources[] = {{Language::kWgsl, "a.wgsl", R"(
override scale = 1234.5;
@group(0) @binding(1000) var<storage, read_write> data: array<f32, 2000>;
@compute @workgroup_size(1) fn main() { data[1999] = data[0] * scale + 0x1.2345p-140 + 1.5e-3; })"},
                            {Language::kOpenCl, "a.cl", R"(
kernel void k(global float* data) {
  data[1999] = data[0] > 0.25f ? -INFINITY : 1234.5f;
  printf("1.000,5 %f", *data);
})"}};
  for (const Source& source : sources) {
    const std::string plain = AllOutputs(source);
    const DecimalCommaLocale locale;
    EXPECT_EQ(AllOutputs(source), plain);
  }
}

}  // namespace
}  // namespace refract
