// What test/run/opencl cannot see by running kernels: options, linking, messages and the IR's form.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/concat.h"
#include "clang_module/clang_module.h"
#include "frontend/parsed_program.h"
#include "ir/text/text.h"
#include "ir/validator.h"

namespace refract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct Lowered {
  Status status = Status::kOk;
  std::string messages;  // Without their source lines.
  std::string ir;
  std::vector<std::string> included_files;
};

// The units are named a.cl, b.cl and so on.
Lowered Lower(const std::vector<std::string>& units, const Options& options = {}) {
  std::string why_not;
  const ClangModule* clang = LoadClangModule(why_not);
  if (clang == nullptr) throw std::runtime_error(why_not);
  constexpr std::array<std::string_view, 2> kNames = {"a.cl", "b.cl"};
  std::vector<Source> sources;
  sources.reserve(units.size());
  for (const std::string& text : units) {
    sources.push_back({Language::kOpenCl, kNames.at(sources.size()), text});
  }

  SourceSet files;
  Diagnostics diagnostics(files);
  ParsedProgram program;
  Lowered result;
  result.status = clang->link_opencl(sources, options, diagnostics, /*meter=*/nullptr, program);
  result.included_files = program.included_files;
  for (Diagnostic& diagnostic : diagnostics.Take()) {
    diagnostic.source_line.clear();
    result.messages += Format(diagnostic);
  }
  if (result.status == Status::kOk) {
    EXPECT_EQ(ir::Validate(*program.module), "");
    result.ir = ir::Print(*program.module);
  }
  return result;
}

Lowered LowerWith(const std::string& text, std::vector<std::string> words) {
  return Lower({text}, {.opencl_options = std::move(words)});
}

TEST(BuildOptions, UnknownOnesAreInvalid) {
  for (const char* word : {"-O3", "-cl-std=CL9.9", "-load", "-D"}) {
    const Lowered lowered = LowerWith("", {word});
    EXPECT_EQ(lowered.status, Status::kInvalidOptions);
    EXPECT_THAT(lowered.messages, HasSubstr(Concat("'", word, "'")));
  }
}

TEST(BuildOptions, DefinesAndIncludesTakeOneWordOrTwo) {
  const Lowered lowered = LowerWith("#include <scale.h>\nint f() { return SCALE * A + B; }",
                                    {"-I", "include", "-DA=10", "-D", "B=4"});
  EXPECT_THAT(lowered.ir, HasSubstr("return 34i"));
  EXPECT_THAT(lowered.included_files, ElementsAre("include/scale.h"));
}

TEST(BuildOptions, OldWarningsStayWarnings) {
  const std::string text = "kernel void k(global int* p) { global float* q = p; *q = 1; }";
  EXPECT_THAT(Lower({text}).messages, HasSubstr("a.cl:1:46: warning: incompatible pointer types"));
  EXPECT_EQ(Lower({text}, {.warnings = Warnings::kOff}).messages, "");
  EXPECT_EQ(Lower({text}, {.warnings = Warnings::kAsErrors}).status, Status::kRejected);
}

TEST(BuildOptions, MacrosFollowTheFeatures) {
  const std::string text = "#if defined(cl_khr_fp64) || __IMAGE_SUPPORT__\n#error has them\n#endif";
  EXPECT_THAT(Lower({text}).messages, HasSubstr("error: has them"));
  EXPECT_EQ(Lower({text}, {.features = {Feature::kFp16}}).messages, "");
}

TEST(BuildOptions, UndefiningAFeaturesMacroRemovesNoBuiltin) {
  EXPECT_EQ(Lower({"#undef cl_khr_fp64\n#ifdef cl_khr_fp64\n#error still there\n#endif\n"
                   "_Static_assert(sizeof sqrt(2.0) == 8, \"\");"})
                .messages,
            "");
}

TEST(Floats, OnlyAProductInTheSameExpressionIsFused) {
  const std::string sum = "float f(float a, float b) { return a * b + a; }";
  EXPECT_THAT(Lower({sum}).ir, HasSubstr("fma"));
  EXPECT_THAT(Lower({"#pragma OPENCL FP_CONTRACT OFF\n" + sum}).ir, Not(HasSubstr("fma")));
  EXPECT_THAT(Lower({"float f(float a) { float p = a * a; return p + a; }"}).ir,
              Not(HasSubstr("fma")));
}

TEST(Floats, ArePreciseUnlessRelaxed) {
  const std::string text = "float f(float a, float b) { return a + b; }";
  EXPECT_THAT(Lower({text}).ir, HasSubstr("precise"));
  EXPECT_THAT(LowerWith(text, {"-cl-fast-relaxed-math"}).ir, Not(HasSubstr("precise")));
}

TEST(Lowering, VariablesThatAreOnlyReadAreNamedValues) {
  const Lowered lowered = Lower({R"(
      kernel void add(global const float* a, global float* sum) {
        int i = get_global_id(0);
        sum[i] += a[i];
      })"});
  EXPECT_THAT(lowered.ir, HasSubstr("%i: i32 = convert"));
  EXPECT_THAT(lowered.ir, Not(HasSubstr("var")));
  EXPECT_THAT(lowered.ir, Not(HasSubstr("u64")));
}

TEST(Lowering, ConstIsReadOnlyUnlessItIsCastAway) {
  EXPECT_THAT(Lower({"kernel void k(global const int* p) {}"}).ir, HasSubstr("read"));
  EXPECT_THAT(Lower({"kernel void k(global const int* p) { *(global int*)p = 1; }"}).ir,
              Not(HasSubstr("read")));
}

TEST(Linking, UnitsShareExternalNamesAndStructs) {
  const std::string pair = "typedef struct Pair { int a; struct Pair* next; } Pair;";
  const Lowered lowered = Lower({pair + R"(
      extern constant int table[];
      int first(Pair);
      static int own() { return 1; }
      kernel void k(global int* out) { *out = first((Pair){table[*out]}) + own(); })",
                                 pair + R"(
      constant int table[] = {4, 5};
      static int own() { return 2; }
      int first(Pair pair) { return pair.a + own(); })"});
  EXPECT_EQ(lowered.messages, "");
  EXPECT_THAT(lowered.ir, HasSubstr("return 1i"));
  EXPECT_THAT(lowered.ir, HasSubstr("return 2i"));
}

TEST(Linking, InlineFunctionsMayBeInEveryUnit) {
  const std::string header = "inline int one() { return 1; }";
  EXPECT_EQ(Lower({header + "int f() { return one(); }", header}).messages, "");
}

TEST(Linking, DuplicatesAreReportedWithBothPlaces) {
  EXPECT_EQ(Lower({"void f() {}", "\nvoid f() {}"}).messages,
            "b.cl:2:6: error: 'f' is defined more than once\n"
            "a.cl:1:6: note: the first definition is here\n");
}

TEST(Linking, StaticFunctionsAreHidden) {
  EXPECT_EQ(Lower({"void f(); void g() { f(); }", "static void f() {}"}).messages,
            "a.cl:1:22: error: 'f' is declared but never defined\n");
}

TEST(Linking, DeclarationsMustMatchDefinitions) {
  EXPECT_THAT(
      Lower({"int f(int); int g() { return f(1); }", "int f(float x) { return x; }"}).messages,
      HasSubstr("a.cl:1:30: error: 'f' is defined with other types"));
  EXPECT_THAT(
      Lower({"extern constant int c; int g() { return c; }", "constant float c = 1;"}).messages,
      HasSubstr("a.cl:1:41: error: 'c' is defined with another type"));
}

TEST(Linking, VariablesMustMatchDefinitions) {
  const std::pair<std::string, std::string> mismatches[] = {
      {"extern constant float4 c; int g() { return c.z; }", "constant float c = 1;"},
      {"extern global int c; void g() { c = 1; }", "global struct { int a; } c;"},
      {"extern global int c; void g() { c = 1; }", "constant int c = 1;"},
      {"extern global int c[]; void g() { c[1] = 1; }", "global char c[8];"},
      {"extern global struct S { int a, b; } c; void g() { c.a = 1; }",
       "global struct S { int b, a; } c;"},
      {"extern global struct S { int a; } c; void g(struct S s) { c = s; }",
       "global struct T { int a; } c;"},
  };
  for (const auto& [declaration, definition] : mismatches) {
    EXPECT_THAT(Lower({declaration, definition}, {.opencl_options = {"-cl-std=CL2.0"}}).messages,
                HasSubstr("is defined with another type"))
        << declaration;
  }
}

TEST(Linking, DeclarationsNeedNotKnowAll) {
  const std::pair<std::string, std::string> matches[] = {
      {"extern constant struct S { constant struct T* p; int n; } c; int g() { return c.n; }",
       "struct T { int z; }; constant struct S { constant struct T* p; int n; } c = {0, 1};"},
      {"extern constant struct T c; constant struct T* g() { return &c; }",
       "constant struct T { int z; } c = {1};"},
      {"extern const sampler_t c; float4 g(image2d_t i) { return read_imagef(i, c, (int2)0); }",
       "constant sampler_t c = CLK_FILTER_NEAREST;"},
  };
  for (const auto& [declaration, definition] : matches) {
    EXPECT_EQ(Lower({declaration, definition}).messages, "") << declaration;
  }
}

TEST(Linking, AVariableWithoutAnInitializerIsAsLargeAsAnyDeclarationSays) {
  const Options options = {.opencl_options = {"-cl-std=CL2.0", "-w"}};
  const std::string use = "int g(int i) { return c[i]; }";
  EXPECT_THAT(Lower({"int c[1];" + use, "int c[8];"}, options).ir, HasSubstr("array<i32, 8>"));
  EXPECT_THAT(Lower({"int c[]; extern int c[8];" + use}, options).ir, HasSubstr("array<i32, 8>"));
  EXPECT_THAT(Lower({"static int c[]; extern int c[8];" + use}, options).ir,
              HasSubstr("array<i32, 8>"));
}

TEST(Linking, StructsWithDifferentEnumsStayApart) {
  EXPECT_EQ(Lower({"typedef struct { enum { A = -1 } kind; } S; int f(S s) { return s.kind; }",
                   "typedef struct { enum { B } kind; } S; int g(S s) { return s.kind; }"})
                .messages,
            "");
}

TEST(Linking, KernelsNeedTheirOwnNames) {
  EXPECT_THAT(Lower({"inline kernel void k() {}", "inline kernel void k() {}"}).messages,
              HasSubstr("b.cl:1:20: error: 'k' is defined more than once"));
  EXPECT_THAT(Lower({"kernel __attribute__((overloadable)) void k(int x) {}"
                     "kernel __attribute__((overloadable)) void k(float x) {}"})
                  .messages,
              HasSubstr("error: 'k' is defined more than once"));
}

TEST(Linking, ALaterVersionsBuiltinIsAnOrdinaryName) {
  EXPECT_THAT(Lower({"int to_local(void); int f() { return to_local(); }"}).messages,
              HasSubstr("error: 'to_local' is declared but never defined"));
}

TEST(Linking, NothingRunsBeforeOrAfterTheKernels) {
  for (const char* attribute : {"constructor", "destructor"}) {
    EXPECT_THAT(Lower({Concat("static __attribute__((", attribute, ")) void f() {}")}).messages,
                HasSubstr("are not supported"));
  }
}

}  // namespace
}  // namespace refract
