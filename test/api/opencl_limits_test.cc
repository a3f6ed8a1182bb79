// OpenCL C and MSL at and past the limits of docs/limits.md.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <bit>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/limits.h"
#include "limit_testing.h"
#include "refract/compiler.h"
#include "samples.h"

namespace refract {
namespace {

using testing::HasSubstr;
using namespace clang_limits;

class OpenClLimits : public testing::Test {
  void SetUp() override {
    if (Check({Language::kOpenCl, "empty.cl", ""}).status == Status::kUnavailable) GTEST_SKIP();
  }
};

std::string Kernel(std::string_view body, std::string_view declarations = "") {
  return Concat(declarations, "\nkernel void k(global int* out, int x) {", body, '}');
}

// M0 is `leaf`, and each further macro is the one before, twice. Repeat would replace a #, so its
// patterns spell that %:.
std::string Doubling(std::string_view leaf, int levels) {
  return Concat("#define M0 ", leaf, '\n', Repeat("%:define M$ M# M#\n", levels));
}

// The headers are as their names say.
std::optional<std::string> ReadHeader(std::string_view path) {
  if (path.ends_with("megabyte.h")) return Concat("//", std::string((1 << 20) - 2, ' '));
  if (path.ends_with("deep.h")) return "#if __INCLUDE_LEVEL__ < DEPTH\n#include \"deep.h\"\n#endif";
  return "";
}

Result CompileFor(Target target, const std::string& text) {
  Result result;
  OnSmallStack([&] {
    result = Compile(
        {Language::kOpenCl, "limit.cl", text},
        {.target = target, .opencl_options = {"-w", "-cl-std=CL2.0"}, .read_file = ReadHeader});
  });
  return result;
}

void ExpectRefusal(const Result& result, std::string_view words) {
  ASSERT_EQ(result.status, Status::kRejected) << words;
  EXPECT_THAT(result.diagnostics[0].message, HasSubstr(words));
  EXPECT_THAT(result.diagnostics[0].message, HasSubstr("limit of"));
  EXPECT_NE(result.diagnostics[0].line, 0) << words;
}

struct Limit {
  std::string_view words;  // Of the refusal.
  int under, over;
  std::function<std::string(int)> source;
};

void ExpectLimits(std::initializer_list<Limit> limits, const std::vector<Target>& targets) {
  for (const Limit& limit : limits) {
    SCOPED_TRACE(limit.source(2));
    for (const Target target : targets) {
      EXPECT_EQ(Messages(CompileFor(target, limit.source(limit.under))).substr(0, 300), "");
    }
    ExpectRefusal(CompileFor(targets.front(), limit.source(limit.over)), limit.words);
  }
}

// A kernel that stores `open` n times, then x, then `close` n times.
std::function<std::string(int)> Expression(std::string_view open, std::string_view close) {
  return [=](int n) { return Kernel(Concat("*out = (", Nest(open, "x", close, n), ");")); };
}

std::function<std::string(int)> Statement(std::string_view open, std::string_view close = "") {
  return [=](int n) { return Kernel(Nest(open, "++*out;", close, n)); };
}

TEST_F(OpenClLimits, Preprocessing) {
  ExpectLimits(
      {
          {"has more bytes", (kMaxSourceBytes >> 20) - 1, kMaxSourceBytes >> 20,
           [](int n) { return Repeat("%:include \"megabyte.h\"\n", n); }},
          {"files are included", kMaxIncludes - 1, kMaxIncludes + 1,
           [](int n) { return Repeat("%:include \"a.h\"\n", n); }},
          {"includes nest", kMaxIncludeDepth, kMaxIncludeDepth + 1,
           [](int n) { return Concat("#define DEPTH ", n, "\n#include \"deep.h\""); }},
          {"the word that", (kMaxWordBytes / 2) - 144, 3'000'000,
           [](int n) { return Concat("int\n", Repeat("\\\n", n), "f();"); }},
          {"the word that", 1000, 400'000,
           [](int n) { return Concat("int\n", Repeat("?\?/ \n\r", n), "f();"); }},
          {"the word that", (kMaxWordBytes / 2) - 2, (kMaxWordBytes / 2) - 1,
           [](int n) { return Concat("#if 0\n0x1", Repeat("p+", n), "\n#endif"); }},
          {"this number has", kMaxNumberBytes - 3, kMaxNumberBytes - 2,
           [](int n) { return Concat("constant float f = 0.", Repeat("1", n), "f;"); }},
          {"each other's arguments", kMaxMacroArgumentDepth, kMaxMacroArgumentDepth + 1,
           [](int n) { return Concat("#define F(a) a\nint ", Nest("F(", "x", ")", n), ';'); }},
          {"this condition", (kMaxConditionTokens / 2) - 1, kMaxConditionTokens / 2,
           [](int n) { return Concat("#if ", Nest("(", "1", ")", n), "\n#endif"); }},
          {"macros and directives", 18, 24,
           [](int n) {
             return Concat("#define C(a) a##a\n#define D(a) C(a)\n#define S(a)\n",
                           "#define T(a) S(a)\nT(", Nest("D(", "abcd", ")", n), ')');
           }},
      },
      {Target::kObject});
}

TEST_F(OpenClLimits, RunawayMacrosAreStopped) {
  const std::string sources[] = {
      Doubling("", 60) + "M60",
      Concat("#define D(a) a a\n", Nest("D(", ";", ")", 60)),
      Concat(Doubling(";", 12), "#define WIDE(a) ", Repeat("a ", 10'000), "\nWIDE(M12)"),
      Concat("#define Q(a) #a\n#define D(a) Q(a)\n", Nest("D(", "a", ")", 60)),
  };
  for (const std::string& source : sources) {
    ExpectRefusal(CompileFor(Target::kObject, source), "macros and directives");
  }
  ExpectRefusal(CompileFor(Target::kObject, Kernel(std::string(kMaxTokens, ';'))), "more tokens");
  ExpectRefusal(CompileFor(Target::kObject, Repeat("_Pragma(", 200'000)), "bytes of stack");
  ExpectRefusal(
      CompileFor(Target::kObject, Concat("#if ", Repeat("1+", 20'000), "__has_attribute(1)")),
      "this condition");
}

// Clang would fill in all the members each time, and run out of memory long before the end.
TEST_F(OpenClLimits, WhatIsCostlyToParseIsCountedFirst) {
  const std::string wide = Concat("struct S {", Repeat("int a$;", 10'000), "};\n");
  const std::string costly = "{ struct S s = {0}; }";
  ExpectRefusal(CompileFor(Target::kObject, Kernel("M60", wide + Doubling(costly, 60))),
                "macros and directives");
  const std::string start = Repeat("x++;", 100'000);
  ExpectRefusal(CompileFor(Target::kObject, Kernel(start + Repeat(costly, 400'000), wide)),
                "more tokens");
  ExpectRefusal(CompileFor(Target::kObject, Kernel(Repeat(costly, 10'000), wide)), "syntax tree");
}

TEST_F(OpenClLimits, ReadingAheadChangesNothing) {
  const std::string rest = R"(
      #define N 3
      #pragma OPENCL FP_CONTRACT OFF
      kernel void k(global float* out, int x) {
        int list[] = {[N] = x};
        #undef N
        #define N 5
        #pragma unroll N
        for (int i = 0; i < x; ++i) out[i] = out[i] * list[x] + max(x, N);
      })";
  const std::string expected = CompileFor(Target::kOpenCl, rest).code;
  ASSERT_THAT(expected, HasSubstr("max(x, 5)"));
  for (const std::string& start : {Doubling(";", 12) + "M12", std::string(300'000, ';')}) {
    EXPECT_EQ(CompileFor(Target::kOpenCl, start + rest).code, expected);
    EXPECT_EQ(CompileFor(Target::kOpenCl, Concat(rest, '\n', start)).code, expected);
  }
}

TEST_F(OpenClLimits, PragmasThatPrintOrCompileAreRefused) {
  for (const char* pragma : {"#pragma clang __debug dump k", "_Pragma(\"clang module build a\")"}) {
    EXPECT_THAT(
        Messages(CompileFor(Target::kObject, pragma)),
        testing::ContainsRegex("^limit.cl:1:[0-9]+: error: '#pragma clang .*' is not supported"));
  }
  EXPECT_EQ(Messages(CompileFor(Target::kObject, "#pragma clang\n#pragma other clang module")), "");
}

// Clang 22 crashes on these.
TEST_F(OpenClLimits, CaretsAreNotPasted) {
  const auto messages = [](std::string_view macro, std::string_view use) {
    return Messages(CompileFor(Target::kObject,
                               Kernel(Concat("*out = x ", use, " 1;"), Concat("#define ", macro))));
  };
  const std::pair<std::string_view, std::string_view> refused[] = {
      {"P ^##^", "P"},
      {"P(a, b) a##b", "P(^, ^)"},
      {"P(a, b) a##b", "P(+ 1 ^, ^=)"},
      {"P(a) ^##a##^", "P()"},
      {"P(...) ^##__VA_OPT__(^)", "P(1)"},
      {"P(...) __VA_OPT__(^)##^", "P(1)"},
  };
  for (const auto& [macro, use] : refused) {
    EXPECT_THAT(messages(macro, use), HasSubstr("this macro pastes '^'")) << macro;
  }
  EXPECT_EQ(messages("P(a, b) a##b", "P(^, =)"), "");
  EXPECT_EQ(messages("P(a, b) + x a##b", "P(, ^)"), "");
}

TEST_F(OpenClLimits, TwoCaretsEndTheParse) {
  for (const char* source :
       {"int f(int x) __attribute__((^^^^^^a));", "int f(int x) { return x ^^^ 1 }",
        "int f(int x) { x = x ^\\\n^ }", "#define P ^^\nint f(int x) __attribute__((P P));",
        "#define F(a) a\nint f(int x) __attribute__((F(^^^)));", "#if 1 ^^ 2\n#endif",
        "#pragma unroll ^^^", "#include ^^^", "#pragma pack(^^^", "#undef A ^^^"}) {
    EXPECT_THAT(Messages(CompileFor(Target::kObject, source)), HasSubstr("reserved")) << source;
  }
}

TEST_F(OpenClLimits, NamesWhoseArgumentsClangTrustsAreRefused) {
  for (const char* source :
       {"__attribute__((swift_error(1))) int f();",
        "int f() __attribute__((aligned(4), __swift_async_error__(\"a\")));",
        "[[clang::swift_error(0)]] int f();", "void f() { __builtin_allow_sanitize_check(); }"}) {
    EXPECT_THAT(Messages(CompileFor(Target::kObject, source)), HasSubstr("' is not supported"));
  }
  EXPECT_EQ(Messages(CompileFor(Target::kObject, "int __attribute__((aligned)) a, swift_error;")),
            "");
}

TEST_F(OpenClLimits, AStructThatHoldsItselfIsOnlyAnError) {
  for (const char* source : {"struct S { struct S s; }; kernel void k(struct S s) {}",
                             "kernel void k(struct S { struct { struct S s; } inner; } s) {}"}) {
    EXPECT_THAT(Messages(CompileFor(Target::kObject, source)), HasSubstr("incomplete type"));
  }
}

TEST_F(OpenClLimits, Nesting) {
  constexpr std::string_view kOperators = "operators or labels nest";
  ExpectLimits(
      {
          {"brackets nest", kMaxBracketDepth - 2, kMaxBracketDepth - 1, Expression("(", ")")},
          {"brackets nest", kMaxBracketDepth - 1, kMaxBracketDepth, Statement("{", "}")},
          {"brackets nest", kMaxBracketDepth - 1, kMaxBracketDepth,
           [](int n) { return Kernel(Concat("int y = ", Nest("{", "x", "}", n), ';')); }},
          {"statements, with", kMaxStatementDepth - 24, kMaxStatementDepth + 1,
           Statement("if (out[1])")},
          {"statements, with", kMaxStatementDepth - 24, kMaxStatementDepth + 1,
           Statement("if (x == $) *out = 1; else ")},
          {"statements, with", kMaxStatementDepth - 24, kMaxStatementDepth + 1,
           Statement("while (out[1]) {", "}")},
          {kOperators, kMaxExpressionDepth - 12, kMaxExpressionDepth + 1, Expression("", " + x")},
          {kOperators, kMaxExpressionDepth - 12, kMaxExpressionDepth + 1, Expression("", ", x")},
          {kOperators, kMaxExpressionDepth - 12, kMaxExpressionDepth + 1, Expression("~", "")},
          {kOperators, kMaxExpressionDepth - 12, kMaxExpressionDepth + 1, Expression("(int)", "")},
          {kOperators, 1000, (kMaxExpressionDepth / 2) + 1, Expression("x ? 1 : ", "")},
          {kOperators, kMaxExpressionDepth - 12, kMaxExpressionDepth + 1, Statement("l$:")},
          {kOperators, kMaxExpressionDepth - 12, kMaxExpressionDepth + 1,
           [](int n) { return Kernel(Repeat("x++, ", n) + "*out = x;"); }},
          {kOperators, kMaxExpressionDepth - 12, kMaxExpressionDepth + 1,
           [](int n) {
             return Kernel(Concat("switch (x) {", Repeat("case $:", n), "*out = 1; }"));
           }},
          {"first choices", kMaxChoiceDepth, kMaxChoiceDepth + 1,
           Expression("__builtin_choose_expr(0 ? 0, 0 : 1, ", ", max(x, 1))")},
          {"gotos make", 200, kMaxGotoDepth,
           [](int n) {
             std::string jumps;
             for (int i = n; i > 0; --i) Append(jumps, "if (out[", i, "]++) goto l", i, ';');
             return Kernel(Repeat("l$: x++;", n) + jumps);
           }},
      },
      {kTargets.begin(), kTargets.end()});
}

TEST_F(OpenClLimits, SecondChoicesMayNestDeeply) {
  const auto source = Expression("__builtin_choose_expr(0, __builtin_choose_expr(1, 1, 2), ", ")");
  EXPECT_EQ(Messages(CompileFor(Target::kSpirv, source(500))), "");
}

TEST_F(OpenClLimits, ListsAndSequencesAreNotNesting) {
  const std::string list = Repeat("-$,", 9000);
  const std::string source =
      Kernel(Concat(Repeat("if (x) {}", 9000), "*out = table[x] + (int[]){", list, "}[x];"),
             Concat("constant int table[] = {", list, "}; enum E {", Repeat("e$,", 9000), "};"));
  EXPECT_EQ(Messages(CompileFor(Target::kSpirv, source)), "");
}

// Each has 2^2000 paths to its start.
TEST_F(OpenClLimits, ChainsOfConstantsAreNotFollowed) {
  const std::pair<std::string_view, std::string_view> chains[] = {
      {"const int a0 = x;", "const int a$ = x ? a# : a#;"},
      {"const int2 a0 = x;", "const int2 a$ = x ? a# : a#;"},
      {"global int* const a0 = out;", "global int* const a$ = x ? a# + 1 : a#;"},
      {"const struct S { int m; } a0 = {x};", "const struct S a$ = x ? a# : a#;"},
      {"const int a0[2] = {1, 2};", "const int a$[2] = {a#[1], a#[0]};"},
  };
  for (const auto& [first, next] : chains) {
    EXPECT_EQ(Messages(CompileFor(Target::kSpirv, Kernel(Concat(first, Repeat(next, 2000))))), "");
  }
}

// A kernel that uses the last of a chain of types, which start at T0.
std::function<std::string(int)> Types(std::string_view first, std::string_view next) {
  return [=](int n) {
    return Kernel(Concat("T", n, " y = {0}; *out = *(int*)&y;"), Concat(first, Repeat(next, n)));
  };
}

std::function<std::string(int)> Table(std::string_view before, std::string_view after) {
  return
      [=](int n) { return Kernel("*out = sizeof t;", Concat("constant int t", before, n, after)); };
}

TEST_F(OpenClLimits, TypesAndInitializers) {
  constexpr std::string_view kInt = "typedef int T0;";
  constexpr std::string_view kDesignators = "designators skip or repeat";
  ExpectLimits(
      {
          {"this type, with", kMaxTypeDepth - 1, kMaxTypeDepth + 1, Types(kInt, "typedef T# T$;")},
          {"more members", std::countr_zero(kMaxTypeParts), std::countr_zero(kMaxTypeParts) + 1,
           Types(kInt, "typedef union { T# a, b; } T$;")},
          {"more dimensions", kMaxTypeDepth, kMaxTypeDepth + 1,
           [](int n) { return Kernel(Concat("int y", Repeat("[1]", n), ';')); }},
          {"more structs", 200, kMaxLinkedStructs + 1,
           [](int n) {
             return Kernel(Concat("struct S", n, " y = {0};"),
                           Repeat("struct S$ { struct S#* p; };", n));
           }},
          {"address by address", kMaxAddressChain - 1, kMaxAddressChain,
           [](int n) {
             return Kernel(Concat("*out = !s", n, ".p;"),
                           "struct S { constant struct S* p; }; constant struct S s0 = {0};" +
                               Repeat("constant struct S s$ = {&s#};", n));
           }},
          {kDesignators, kMaxDesignatedElements - 1, kMaxDesignatedElements,
           Table("[] = {[1 * ", "] = 1};")},
          {kDesignators, kMaxDesignatedElements - 1, kMaxDesignatedElements,
           Table("[] = {[0 ... ", "] = 1};")},
          {kDesignators, 1000, kMaxDesignatedElements / 1024,
           Table("[][1024] = {[0 ... ", "][0 ... 1023] = 1};")},
          {kDesignators, 1000, kMaxDesignatedElements / 1024,
           Table("[][1024] = {[0 ... ", "] = {[1023] = 1}};")},
          {"initial values", 1000, limits::kMaxInitialBytes,
           [](int n) {
             return Kernel("*out = ++g.b;",
                           Concat("global struct { char a[", n, "], b; } g = {.b = 1};"));
           }},
      },
      {Target::kSpirv});
  // SPIR-V lets structs nest only half as deep.
  ExpectLimits({{"this type, with", (kMaxTypeDepth / 2) - 1, (kMaxTypeDepth / 2) + 1,
                 Types(kInt, "typedef struct { T# a; } T$;")}},
               {Target::kMsl});
}

// Each call's number, in base 3, chooses the types of its six images.
std::string ImageCombinations(int calls) {
  std::string text =
      Concat("static void f(image2d_t a", Repeat(", image2d_t a$", 5), ") {}",
             "kernel void k(global int* out, image2d_t i0, image2d_t i1, image2d_t i2) {"
             "*out = read_imagei(i1, (int2)0).x + read_imageui(i2, (int2)0).x;");
  for (int call = 0; call < calls; ++call) {
    for (int place = 1; place <= 243; place *= 3)
      Append(text, place == 1 ? "f(i" : ", i", call / place % 3);
    text += ");";
  }
  return text + '}';
}

TEST_F(OpenClLimits, CasesAndCalls) {
  ExpectLimits(
      {
          {"a case range", kMaxCaseRange - 1, kMaxCaseRange,
           [](int n) { return Kernel(Concat("switch (x) { case 0 ... ", n, ": *out = 1; }")); }},
          {"case ranges hold", kMaxSwitchValues / 1000, (kMaxSwitchValues / 1000) + 1,
           [](int n) {
             return Kernel(Concat("switch (x) {", Repeat("case $000 ... $999:", n), "*out = 1; }"));
           }},
          {"an image is passed", kMaxImageCallDepth - 1, kMaxImageCallDepth + 1,
           [](int n) {
             return Concat("static void f0(image2d_t i) {}",
                           Repeat("static void f$(image2d_t i) { f#(i); }", n),
                           "kernel void k(image2d_t i) { f", n, "(i); }");
           }},
          {"combinations of float", kMaxImageCopies - 1, kMaxImageCopies + 1, ImageCombinations},
          {"a copy of each function", 4, 24,
           [](int n) {
             const std::string rest = Repeat("p$, ", 23);
             return Kernel(
                 Concat('f', n, '(', Repeat("&x, ", 23), "&x);"),
                 Concat("global int g;\n#define P int* p0", Repeat(", int* p$", 23),
                        "\nvoid f0(P) {}",
                        Repeat(Concat("void f$(P) { f#(", rest, "p0); f#(", rest, "&g); }"), n)));
           }},
      },
      {Target::kMsl});
}

constexpr std::string_view kNode = "typedef struct Node { int key; struct Node* next; } Node;";

// Each function puts a local on a list, and passes the list on.
TEST_F(OpenClLimits, EscapingLocalsDoNotMultiply) {
  for (const std::string_view calls :
       {"f0(top, *top);", "f#(top, *top);", "f#(top, *top); f#(top, *top);"}) {
    const std::string functions = Concat(
        kNode, "static void f0(Node** top, Node* p) { for (; p; p = p->next) ++p->key; }",
        Repeat(Concat("static void f$(Node** top, Node* p) { Node own = {1, *top}; *top = &own;",
                      calls, "*top = own.next; p->key += own.key; }"),
               30));
    const Result result =
        CompileFor(Target::kSpirv, Kernel(Concat("Node first = {x}; Node* top = &first;",
                                                 Repeat("f$(&top, top);", 30), "*out = first.key;"),
                                          functions));
    EXPECT_EQ(Messages(result), "");
    EXPECT_LT(result.code.size(), 1'000'000) << calls;
  }
}

TEST_F(OpenClLimits, PointerAnalysis) {
  ExpectLimits({{"what the pointers may point to", 20, 400,
                 [](int n) {
                   return Kernel(
                       "Node* list = 0;" + Repeat("Node n$ = {x}; insert(&list, &n$);", n),
                       Concat(kNode,
                              "static void insert(Node** at, Node* node) {"
                              "  while (*at && (*at)->key < node->key) at = &(*at)->next;"
                              "  node->next = *at; *at = node; }"));
                 }}},
               {Target::kSpirv});
}

TEST_F(OpenClLimits, Overloads) {
  constexpr std::string_view kWords = "more overloads";
  ExpectLimits(
      {{kWords, 20'000, 100'000, [](int n) { return Kernel(Repeat("x = max(x, 1);", n)); }},
       {kWords, 100, 100'000,
        [](int n) { return Repeat("constant int size$ = sizeof max(1, 2);", n); }},
       {kWords, 1000, 3000,
        [](int n) {
          return Repeat("struct S$; __attribute__((overloadable)) void f(struct S$*);", n);
        }}},
      {Target::kObject});
}

TEST_F(OpenClLimits, AHugeArrayGivesLittleCode) {
  const std::string source = Kernel(
      R"(int none[N], zeros[N] = {0}, first[N] = {1};
         local int shared[N];
         struct S s = {0}, copy = s;
         none[x] = shared[x] = copy.a[x] = ((char*)zeros)[x] = table[x] + variable[x]++;
         *(global struct S*)out = copy;
         *out = none[*out] + zeros[*out] + first[*out] + shared[*out];)",
      "#define N (1 << 28)\nstruct S { int a[N]; }; constant int table[N] = {0};"
      "global int variable[N] = {1};");
  for (const Target target : kTargets) {
    const Result result = CompileFor(target, source);
    EXPECT_EQ(Messages(result), "");
    EXPECT_LT(result.code.size() + result.reflection.constant_data.size(), 10'000);
  }
}

TEST_F(OpenClLimits, MessagesStop) {
  const Result warned = Check({Language::kOpenCl, "a.cl", Kernel(Repeat("x + 1;\n", 500))});
  ASSERT_EQ(warned.diagnostics.size(), kMaxWarnings + 1);
  EXPECT_THAT(warned.diagnostics.back().message, HasSubstr("not shown"));
  EXPECT_EQ(Check({Language::kOpenCl, "a.cl", Kernel(Repeat("y;\n", 500))}).diagnostics.size(),
            kMaxErrors + 1);
}

TEST_F(OpenClLimits, OnlyRegularFilesAreIncluded) {
  const std::string fifo = testing::TempDir() + Concat("refract-fifo-", getpid());
  ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
  for (const std::string& path : {fifo, std::string("/dev/zero")}) {
    EXPECT_THAT(Messages(Check({Language::kOpenCl, "a.cl", Concat("#include \"", path, '"')})),
                HasSubstr("it is not a regular file"));
  }
  std::filesystem::remove(fifo);
}

TEST_F(OpenClLimits, MetalSharesThem) {
  const auto check = [](const std::string& text) {
    Result result;
    OnSmallStack([&] { result = Check({Language::kMsl, "a.metal", text}); });
    return result;
  };
  const auto function = [](const std::string& body) {
    return Concat("void f(int x) {", body, '}');
  };
  if (check("").status == Status::kUnavailable) GTEST_SKIP();
  EXPECT_EQ(
      Messages(check(function(Repeat("if (x)", 1000) + Concat("x = ", Repeat("~", 7000), "x;")))),
      "");
  ExpectRefusal(check(function(Repeat("if (x)", 1100) + "x++;")), "statements, with");
  ExpectRefusal(check(function(Concat("x = x", Repeat("+x", 9000), ';'))), "operators or labels");
  ExpectRefusal(check(Concat("#define D(a) a a\n", Nest("D(", ";", ")", 60))), "macros and");
}

}  // namespace
}  // namespace refract
