// Objects, and headers that are not on disk.
#include <gmock/gmock.h>

#include <array>
#include <stdexcept>

#include "api/samples.h"
#include "platform/files.h"

namespace refract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Source Unit(std::string_view text) { return {Language::kOpenCl, "src/unit.cl", text}; }
Source Object(std::string_view bytes) { return {Language::kObject, "unit.ro", bytes}; }

std::string MakeObject(std::string_view text, Options options = {}) {
  options.target = Target::kObject;
  const Result result = Compile(Unit(text), options);
  EXPECT_TRUE(result.ok()) << Messages(result);
  return result.code;
}

std::string LinkToText(std::span<const Source> units) {
  const Result result = Compile(units, {.target = Target::kOpenCl});
  return Messages(result) + result.code;
}

TEST(Headers, ComeFromTheReaderInTheOrderOfTheSearch) {
  const Result result = Compile(
      Unit(R"(#include "near.h"
              #include <deep/far.h>
              #if __has_include("absent.h") || !__has_include(<deep/far.h>)
              #error
              #endif
              kernel void k(global int* x) { *x = kNear * 100 + FAR; })"),
      {.target = Target::kOpenCl,
       .opencl_options = {"-Ifirst", "-I", "second"},
       .read_file =
           ReaderOf({{"src/near.h", "#pragma once\nenum { kNear = 4 };"},
                     {"first/near.h", "#error"},
                     {"second/deep/far.h", "#include \"../../src/near.h\"\n#define FAR 2"}})});
  EXPECT_THAT(result.code, HasSubstr("402")) << Messages(result);
  EXPECT_THAT(result.included_files, ElementsAre("second/deep/far.h", "src/near.h"));
}

TEST(Headers, TheReaderHidesTheDiskAndIsAskedOnlyForIncludes) {
  std::vector<std::string> asked;
  const auto read_nothing = [&](const std::string& path) {
    asked.push_back(path);
    return std::nullopt;
  };
  const Source source = {Language::kOpenCl, "a.cl", "#include \"samples.h\""};
  EXPECT_THAT(Messages(Check(source, {.read_file = read_nothing})),
              HasSubstr("a.cl:1:10: error: 'samples.h' file not found"));
  EXPECT_THAT(asked, testing::Each("samples.h"));
}

TEST(Headers, AReaderThatThrowsGivesAnError) {
  const auto fail = [](const std::string&) -> std::string { throw std::runtime_error("no"); };
  EXPECT_THAT(Messages(Check(Unit("#include \"a.h\""), {.read_file = fail})),
              HasSubstr("cannot open file"));
}

TEST(Objects, EachUnitKeepsItsOwnOptionsAndHeaders) {
  const auto make = [](const std::string& name, const std::string& value) {
    return MakeObject("#include \"value.h\"\nint NAME() { return VALUE; }",
                      {.opencl_options = {"-DNAME=" + name},
                       .read_file = ReaderOf({{"src/value.h", "#define VALUE " + value}})});
  };
  const std::string one = make("one", "111");
  const std::string two = make("two", "222");
  const Result library = Compile(std::array{Object(one), Object(two)}, {.target = Target::kObject});
  const Source caller =
      Unit("int one(), two(); kernel void k(global int* x) { *x = one() - two(); }");
  EXPECT_THAT(LinkToText(std::array{caller, Object(library.code)}),
              testing::ContainsRegex("one\\(.*111.*two\\(.*222"));
  EXPECT_THAT(
      Messages(Compile(std::array{Object(one), Object(library.code)}, {.target = Target::kObject})),
      HasSubstr("src/unit.cl:2:5: error: 'one' is defined more than once"));
}

TEST(Objects, WarnOnlyWhenTheyAreMade) {
  const Result made =
      Compile(Unit("#warning once\nkernel void k() {}"), {.target = Target::kObject});
  EXPECT_THAT(Messages(made), HasSubstr("warning: once"));
  EXPECT_EQ(Messages(Compile(Object(made.code), {.opencl_options = {"-Werror"}})), "");
}

TEST(Objects, OneStrictUnitKeepsTheProgramStrict) {
  const std::string fast =
      MakeObject("kernel void k() {}", {.opencl_options = {"-cl-finite-math-only"}});
  const auto is_strict = [](std::span<const Source> units) {
    return Compile(units).reflection.entry_points.at(0).needs_safe_math;
  };
  EXPECT_FALSE(is_strict(std::array{Object(fast)}));
  EXPECT_TRUE(is_strict(std::array{Object(fast), Unit("void f() {}")}));
}

TEST(Objects, AnyDamageIsRefused) {
  const std::string whole = MakeObject("kernel void k() {}");
  EXPECT_TRUE(Check(Object(whole)).ok());
  for (size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 0x10;
    EXPECT_EQ(Compile(Object(changed)).status, Status::kRejected) << at;
    EXPECT_EQ(Check(Object(whole.substr(0, at))).status, Status::kRejected) << at;
  }
  EXPECT_THAT(Messages(Check(Object(whole + '\n'))), HasSubstr("'unit.ro' is a damaged"));
  EXPECT_THAT(Messages(Check(Object("kernel"))), HasSubstr("is not a Refract object"));
  std::string later = whole;
  later[8] = 9;
  EXPECT_THAT(Messages(Check(Object(later))), HasSubstr("has format version 9"));
}

// Users have files like this one, so it is never made anew.
TEST(Objects, FormatVersion1Opens) {
  const std::string stored = platform::ReadFile("objects/version1.ro");
  const std::string text = LinkToText(std::array{Object(stored)});
  EXPECT_THAT(text, Not(HasSubstr("error")));
  EXPECT_THAT(text, HasSubstr("kernel void from_first_unit("));
  EXPECT_THAT(text, HasSubstr("from_second_unit(1234)"));  // From a header.
  EXPECT_THAT(text, HasSubstr("5678"));                    // From an option.
  EXPECT_EQ(Compile(Object(stored), {.target = Target::kObject}).code, stored);
}

}  // namespace
}  // namespace refract
