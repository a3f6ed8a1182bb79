// What a host can learn from a result without reading its messages.
#include <gmock/gmock.h>

#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "api/samples.h"
#include "base/concat.h"
#include "platform/files.h"
#include "support/scarce_memory.h"

namespace refract {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Source Wgsl(std::string_view text) { return {Language::kWgsl, "a.wgsl", text}; }
Source OpenCl(std::string_view text) { return {Language::kOpenCl, "a.cl", text}; }

// The first diagnostic's code, followed by its detail if it has one.
std::string FirstCode(const Result& result) {
  if (result.diagnostics.empty()) return "nothing";
  const Diagnostic& first = result.diagnostics.front();
  return Concat(CodeName(first.code), first.detail.empty() ? "" : " ", first.detail);
}

std::vector<Severity> Severities(const Result& result) {
  std::vector<Severity> severities;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (severities.empty() || severities.back() != diagnostic.severity) {
      severities.push_back(diagnostic.severity);
    }
  }
  return severities;
}

Options Without(Feature feature, Target target = Target::kSpirv) {
  Options options = {.target = target, .opencl_options = {"-cl-std=CL3.0"}};
  options.features.Remove(feature);
  return options;
}

struct Case {
  std::string text;
  std::string code;
  Options options;
};

void ExpectCodes(Language language, const std::vector<Case>& cases) {
  for (const auto& [text, code, options] : cases) {
    const Result result = Compile({language, "source", text}, options);
    EXPECT_EQ(FirstCode(result), code) << text << '\n' << Messages(result);
  }
}

constexpr std::string_view kDoubtfulShader = R"(diagnostic(warning, derivative_uniformity);
    @fragment fn f(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } })";
constexpr std::string_view kDoubtfulKernel = "kernel void k(global int* p) { *p == 1; }";

TEST(Codes, TheDocsListExactlyTheCodesThatExist) {
  const std::string page = platform::ReadFile("../../docs/diagnostics.md");
  const size_t begin = page.find("\n## Codes");
  const std::string section = page.substr(begin, page.find("\n## ", begin + 1) - begin);
  std::vector<std::string> listed;
  for (size_t at = 0; (at = section.find("\n| `", at)) != std::string::npos;) {
    at += 4;
    listed.push_back(section.substr(at, section.find('`', at) - at));
  }
  std::vector<std::string> names;
  while (!CodeName(static_cast<DiagnosticCode>(names.size())).empty()) {
    names.emplace_back(CodeName(static_cast<DiagnosticCode>(names.size())));
  }
  EXPECT_THAT(listed, testing::UnorderedElementsAreArray(names));
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size());
}

TEST(Codes, OfWgsl) {
  const std::string main = "@compute @workgroup_size(1) fn main() ";
  const std::string sized = "override n: u32; @compute @workgroup_size(n) fn main() {}";
  const std::string halves =
      Concat("enable f16; @group(0) @binding(0) var<storage, read_write> x: f32;", main,
             "{ x = f32(f16(x)); }");
  ExpectCodes(
      Language::kWgsl,
      {{"fn f() { loop {} }", "invalid_program"},
       {"const a = ;", "syntax"},
       {"const a = $;", "syntax"},
       {"const a = b;", "unresolved_name"},
       {"const a = 1; const a = 2;", "duplicate_name"},
       {"const a: u32 = 1.5;", "type_mismatch"},
       {"const a = 1u + 1f;", "type_mismatch"},
       {"const a = sin(true);", "type_mismatch"},
       {"const a = 1 / 0;", "constant_evaluation"},
       {std::string(kDoubtfulShader), "uniformity derivative_uniformity"},
       {"const a = f16(1);", "extension_not_enabled"},
       {Concat("const ", std::string(2000, 'a'), " = 1;"), "limit"},
       {halves, "missing_feature fp16", Without(Feature::kFp16)},
       {halves, "missing_feature fp16", Without(Feature::kFp16, Target::kOpenCl)},
       {main + "{}", "target_version", {.target = Target::kMsl, .msl_version = 200}},
       {"@fragment fn f() {}", "unsupported", {.target = Target::kOpenCl}},
       {"", "missing_entry_point"},
       {main + "{}", "missing_entry_point", {.entry_point = "other"}},
       {sized, "override_without_value n"},
       {sized, "invalid_override", {.overrides = {{"n", -1}}}},
       {sized, "constant_evaluation", {.overrides = {{"n", 0}}}},
       {halves, "invalid_binding", {.target = Target::kMsl, .bindings = {{{0, 0}, {0, 99}}}}},
       {"", "invalid_options", {.workarounds = {{"none_such"}}}}});
}

TEST(Codes, OfOpenCl) {
  ExpectCodes(Language::kOpenCl,
              {{"void f() { break; }", "invalid_program"},
               {"void f() { int x }", "syntax"},
               {"int f() { return x; }", "unresolved_name"},
               {"int f() { return g(); }", "unresolved_name"},
               {"void f() { int x; float x; }", "duplicate_name"},
               {"int2 f(float4 v) { return v; }", "type_mismatch"},
               {"_Static_assert(0, \"\");", "constant_evaluation"},
               {"#include \"none.h\"", "missing_include"},
               {std::string(kDoubtfulKernel), "clang_warning unused-comparison"},
               {"void g(); kernel void k() { g(); }", "link"},
               {Concat("int f() { return ", std::string(20'000, '(')), "limit"},
               {"#pragma clang module import a", "unsupported"},
               {"kernel void k(global int* global* p) { **p = 1; }",
                "needs_addresses",
                {.opencl_options = {"-cl-std=CL2.0"}, .pointers = PointerMode::kDescriptors}},
               {"", "invalid_options", {.opencl_options = {"-O9"}}}});
  ExpectCodes(Language::kObject, {{"not one", "invalid_object"}});
}

TEST(Codes, ClangsErrorsNameTheFeatureThatIsMissing) {
  ExpectCodes(
      Language::kOpenCl,
      {{"void f(double x) {}", "missing_feature fp64", Without(Feature::kFp64)},
       {"void f(double4 x) {}", "missing_feature fp64", Without(Feature::kFp64)},
       {"void f(double x) {}", "missing_feature fp64", {.target = Target::kMsl}},
       {"#ifndef cl_khr_fp64\n#error\n#endif", "missing_feature fp64", Without(Feature::kFp64)},
       {"#if 0\n#elif defined(cl_khr_fp16)\n#else\n#error\n#endif", "missing_feature fp16",
        Without(Feature::kFp16)},
       {"#if cl_khr_fp64\n#endif\n#error", "invalid_program", Without(Feature::kFp64)},
       {"void f(half x) {}", "missing_feature fp16", Without(Feature::kFp16)},
       {"void f() { half x; }", "missing_feature fp16", Without(Feature::kFp16)},
       {"void f(image2d_t i) {}", "missing_feature images", Without(Feature::kImages)},
       {"uint f() { return get_sub_group_id(); }", "missing_feature subgroups",
        Without(Feature::kSubgroups)},
       {"void f(global long* p) { atom_add(p, 1L); }", "missing_feature int64_atomics",
        Without(Feature::kInt64Atomics)},
       {"int f() { return doubled; }", "unresolved_name", Without(Feature::kFp64)},
       {"int f() { return sub_group_nothing(); }", "unresolved_name"}});
}

TEST(Codes, StoredHalvesNeedNoFeature) {
  const std::string kernel =
      "kernel void k(global half* h) { vstore_half(2 * vload_half(0, h), 1, h); }";
  for (const Target target : {Target::kSpirv, Target::kMsl, Target::kOpenCl}) {
    ExpectCodes(Language::kOpenCl, {{kernel, "nothing", Without(Feature::kFp16, target)}});
  }
}

TEST(Codes, ANoteHasTheCodeOfWhatItExplains) {
  for (const Source& source :
       {Wgsl("const a = 1; const a = 2;"), OpenCl("void f() { int x; int x; }")}) {
    const Result result = Check(source);
    ASSERT_THAT(Severities(result), ElementsAre(Severity::kError, Severity::kNote));
    EXPECT_EQ(result.diagnostics.back().code, DiagnosticCode::kDuplicateName);
  }
}

TEST(Ends, ARangeCanCoverSeveralLines) {
  const auto range = [](const Source& source) {
    const Diagnostic first = Check(source).diagnostics.at(0);
    return std::tuple(first.line, first.column, first.end_line, first.end_column);
  };
  EXPECT_THAT(range(Wgsl("const a = nope;")), FieldsAre(1, 11, 1, 15));
  EXPECT_THAT(range(Wgsl("const a: u32 = vec2(1,\r\n  2);")), FieldsAre(1, 16, 2, 5));
  EXPECT_THAT(range(Wgsl("const a =")), FieldsAre(1, 10, 1, 10));
  EXPECT_THAT(range(OpenCl("int f() { return nope; }")), FieldsAre(1, 18, 1, 22));
  EXPECT_THAT(range(OpenCl("int f() { return sin(1,\n 2); }")), FieldsAre(1, 18, 1, 21));
}

TEST(Warnings, CanBeHiddenOrMadeErrorsInEachLanguage) {
  for (const Source& source : {Wgsl(kDoubtfulShader), OpenCl(kDoubtfulKernel),
                               Source{Language::kMsl, "a.metal", "void f(int x) { x == 1; }"}}) {
    const Result shown = Check(source);
    EXPECT_TRUE(shown.ok());
    EXPECT_THAT(Severities(shown), ElementsAre(Severity::kWarning, Severity::kNote));
    for (const Options& options :
         {Options{.warnings = Warnings::kOff}, Options{.opencl_options = {"-w", "-Werror"}},
          Options{.opencl_options = {"-w"}, .warnings = Warnings::kAsErrors},
          Options{.opencl_options = {"-Werror"}, .warnings = Warnings::kOff}}) {
      EXPECT_THAT(Messages(Check(source, options)), IsEmpty());
    }
    for (const Options& options :
         {Options{.warnings = Warnings::kAsErrors}, Options{.opencl_options = {"-Werror"}}}) {
      const Result result = Check(source, options);
      EXPECT_EQ(result.status, Status::kRejected);
      EXPECT_THAT(Severities(result), ElementsAre(Severity::kError, Severity::kNote));
      EXPECT_EQ(FirstCode(result), FirstCode(shown));
    }
  }
}

TEST(Warnings, AFolderMayBeNamedLikeAnOption) {
  EXPECT_THAT(Messages(Check(OpenCl(kDoubtfulKernel), {.opencl_options = {"-I", "-w"}})),
              HasSubstr("warning:"));
}

TEST(Warnings, AProgramDoesNotRepeatThoseOfItsParse) {
  const Program program(Wgsl(kDoubtfulShader));
  EXPECT_THAT(Messages(program.parsed()), HasSubstr("warning:"));
  EXPECT_THAT(Messages(program.Compile({.safety = {.check_bounds = false}})), IsEmpty());
}

TEST(Results, SayWhatTheyWereMadeFor) {
  const auto made_for = [](const Source& source, const Options& options) {
    const Result result = Compile(source, options);
    return std::pair(result.target, result.target_version);
  };
  const Source shader = Wgsl("@compute @workgroup_size(1) fn main() {}");
  EXPECT_THAT(made_for(shader, {}), FieldsAre(Target::kSpirv, 110));
  EXPECT_THAT(made_for(kKernel, {}), FieldsAre(Target::kSpirv, 120));
  EXPECT_THAT(made_for(shader, {.target = Target::kSpirvAssembly, .vulkan = VulkanVersion::k1_3}),
              FieldsAre(Target::kSpirvAssembly, 130));
  EXPECT_THAT(made_for(shader, {.target = Target::kMsl, .msl_version = 300}),
              FieldsAre(Target::kMsl, 300));
  EXPECT_THAT(made_for(shader, {.target = Target::kOpenCl}), FieldsAre(Target::kOpenCl, 0));
  EXPECT_THAT(made_for(Wgsl("wrong"), {.target = Target::kMsl}), FieldsAre(Target::kMsl, 0));
}

TEST(Results, GiveTheMslVersionThatTheOutputNeeds) {
  const Source fenced = OpenCl(R"(kernel void k(global atomic_int* flag, global int* data) {
      *data = 1; atomic_store(flag, 1); })");
  const Program program(fenced, {.opencl_options = {"-cl-std=CL2.0"}});
  const Result result = program.Compile({.target = Target::kMsl});
  EXPECT_EQ(result.target_version, 320u);
  EXPECT_EQ(FirstCode(result), "target_version");
  EXPECT_FALSE(program.Compile({.target = Target::kMsl, .warnings = Warnings::kAsErrors}).ok());
}

TEST(Results, TellALackOfMemoryFromAWrongProgram) {
  {
    const ScarceMemory scarce;
    const Result result = Compile(kKernel);
    EXPECT_EQ(result.status, Status::kOutOfMemory);
    EXPECT_EQ(FirstCode(result), "out_of_memory");
  }
  EXPECT_TRUE(Compile(kKernel).ok());
}

TEST(Version, TheMacrosAgreeWithTheLibrary) {
  EXPECT_EQ(Version(),
            Concat(REFRACT_VERSION_MAJOR, '.', REFRACT_VERSION_MINOR, '.', REFRACT_VERSION_PATCH));
#if REFRACT_VERSION < REFRACT_MAKE_VERSION(0, 1, 0) || \
    REFRACT_MAKE_VERSION(0, 99, 99) >= REFRACT_MAKE_VERSION(1, 0, 0)
#error "versions must compare in the order of their releases"
#endif
}

}  // namespace
}  // namespace refract
