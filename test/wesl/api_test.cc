#include <stdexcept>
#include <thread>

#include "refract/refract.h"
#include "support/saved_forms.h"
#include "wesl/tree.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr const char* kMain = R"(@if(FAST) import package::fast::scale;
@else import package::slow::scale;
@group(0) @binding(0) var<storage, read_write> data: u32;
@compute @workgroup_size(constants::WIDTH) fn main() {
  data = scale(data);
}
)";
constexpr const char* kSlow = "// Comment.\nfn scale(x: u32) -> u32 {\n  return x * 3;\n}\n";

class Api : public Tree {
 protected:
  Api() {
    files = {{"fast.wesl", "fn scale(x: u32) -> u32 { return x << 1; }"}, {"slow.wesl", kSlow}};
    options.wesl.definitions = {{"WIDTH", "8"}};
  }
};

TEST_F(Api, PlainWgslHasNoneOfWeslAndReadsNoFile) {
  const auto check = [&](std::string_view text) {
    return Summarize(Check({Language::kWgsl, "a.wgsl", text}, options));
  };
  EXPECT_EQ(check("import package::fast::scale;\nconst x = package::a::b;"),
            "a.wgsl:1:1: error: WGSL has no 'import'; compile the source as WESL");
  EXPECT_EQ(check("@if(A) fn f() {}"),
            "a.wgsl:1:1: error: WGSL has no @if; for conditions, compile the source as WESL");
  for (const std::string text : {"const x = constants::WIDTH;", "public fn f() {}",
                                 "private fn f() {}", "@!wildcardable;"}) {
    EXPECT_THAT(check(text), HasSubstr("error: ")) << text;
  }
  EXPECT_THAT(reads, IsEmpty());
}

TEST_F(Api, WgslGivesTheSameCodeAsWesl) {
  const std::string text = R"(
      override n = 4u;
      var<private> elif: i32;
      @group(0) @binding(0) var<storage, read_write> data: array<i32>;
      @compute @workgroup_size(n) fn main() { data[1] = min(elif--1, 3); })";
  for (const Target target : {Target::kSpirv, Target::kMsl, Target::kOpenCl}) {
    options.target = target;
    const Result wgsl = Compile({Language::kWgsl, root, text}, options);
    ASSERT_EQ(Summarize(wgsl), "");
    EXPECT_EQ(Build(text).code, wgsl.code);
  }
}

TEST_F(Api, ListsTheFilesThatTheVariantRead) {
  files["wesl.toml"] = "edition = '2026_pre'\nroot = '.'";
  EXPECT_THAT(Build(kMain).included_files, ElementsAre("wesl.toml", "slow.wesl"));
}

TEST_F(Api, SourceLinesNameEachFile) {
  options.target = Target::kMsl;
  options.source_lines = true;
  EXPECT_THAT(Build(kMain).code,
              AllOf(HasSubstr("#line 3 \"slow.wesl\""), HasSubstr("#line 5 \"main.wesl\"")));
}

TEST_F(Api, AReaderThatThrowsGivesAnError) {
  options.read_file = [](const std::string& path) -> std::optional<std::string> {
    if (path == "slow.wesl") throw std::runtime_error("no disk");
    return std::nullopt;
  };
  EXPECT_EQ(Messages(kMain),
            "main.wesl:2:14: error: cannot import from 'package::slow': cannot "
            "read 'slow.wesl': the reader failed");
}

TEST_F(Api, HowFilesAreSavedDoesNotMatter) {
  const std::string manifest = "edition = '2026_pre'\nroot = '.'\n";
  options.source_lines = true;
  const Result clean = Build(kMain);
  ASSERT_EQ(Summarize(clean), "");
  for (size_t form = 0; form < SavedForms(kMain).size(); ++form) {
    const SavedForm main = SavedForms(kMain)[form];
    files["slow.wesl"] = SavedForms(kSlow)[form].text;
    // In TOML a lone CR ends no line.
    files["wesl.toml"] = main.name == "CR" ? manifest : SavedForms(manifest)[form].text;
    EXPECT_EQ(Build(main.text).code, clean.code) << main.name;
  }
  for (const SavedForm& form : Utf16Forms(kSlow)) {
    files["slow.wesl"] = form.text;
    EXPECT_THAT(Messages(kMain), AllOf(HasSubstr("slow.wesl:1:1: error"), HasSubstr("UTF-16")));
  }
}

TEST_F(Api, OneProgramServesEveryVariant) {
  const Program program({Language::kWesl, root, kMain}, options);
  ASSERT_EQ(Summarize(program.parsed()), "");
  EXPECT_THAT(NamesOf(program.parsed().reflection.entry_points), ElementsAre("main"));
  EXPECT_THAT(program.parsed().included_files, UnorderedElementsAre("fast.wesl", "slow.wesl"));
  EXPECT_THAT(reads, Each(testing::Pair(testing::_, 1)));

  const std::vector<WeslDefinition> variants[] = {{}, {{"FAST"}}, {{"WIDTH", "2"}}};
  std::vector<std::string> codes(std::size(variants));
  reads.clear();
  {
    std::vector<std::jthread> threads;
    threads.reserve(codes.size());
    for (size_t index = 0; index < codes.size(); ++index) {
      threads.emplace_back([&, index] {
        codes[index] = program.Compile({.wesl = {.definitions = variants[index]}}).code;
      });
    }
  }
  EXPECT_THAT(reads, IsEmpty());
  for (size_t index = 0; index < codes.size(); ++index) {
    options.wesl.definitions = variants[index];
    options.wesl.definitions.insert(options.wesl.definitions.begin(), {"WIDTH", "8"});
    EXPECT_EQ(codes[index], Build(kMain).code);
    EXPECT_NE(codes[index], codes[(index + 1) % codes.size()]);
  }
}

TEST_F(Api, AProgramReportsAnErrorOnlyInTheVariantsThatHaveIt) {
  files.erase("slow.wesl");
  options.wesl.definitions.clear();
  const Program program({Language::kWesl, root, kMain}, options);
  EXPECT_EQ(Summarize(program.parsed()), "");
  EXPECT_EQ(Summarize(program.Compile({.wesl = {.definitions = {{"FAST"}, {"WIDTH", "1"}}}})), "");
  EXPECT_EQ(Summarize(program.Compile()), Summarize(Build(kMain)));
  EXPECT_EQ(program.Compile().status, Status::kRejected);
  EXPECT_EQ(program.Compile({.target = Target::kObject}).status, Status::kInvalidOptions);
  EXPECT_EQ(Summarize(Program({Language::kWesl, root, "fn"}, options).parsed()),
            "main.wesl:1:3: error: expected a name for the function, found the end of the file");
}

TEST_F(Api, ReachesC) {
  const platform::TemporaryFolder folder;
  platform::ReplaceFile(folder.PathOf("fast.wesl"), files["fast.wesl"]);
  const refract_source source = {REFRACT_LANGUAGE_WESL, "main.wesl", kMain,
                                 std::string_view(kMain).size()};
  refract_options* const settings = refract_options_create();
  refract_options_add_wesl_package(settings, "package", folder.path().c_str());
  refract_options_add_wesl_definition(settings, "WIDTH", "8");
  refract_options_set_flag(settings, REFRACT_FLAG_REQUIRE_CONDITIONS, true);
  refract_result* const refused = refract_check(&source, settings);
  EXPECT_THAT(refused->messages, HasSubstr("the condition 'FAST' has no definition"));
  refract_result_destroy(refused);

  refract_options_add_wesl_definition(settings, "FAST", nullptr);
  refract_result* const result = refract_compile(&source, 1, settings);
  options.wesl.definitions.push_back({"FAST"});
  EXPECT_STREQ(result->messages, "");
  EXPECT_EQ(std::string(result->code, result->code_size), Build(kMain).code);
  refract_result_destroy(result);
  refract_options_destroy(settings);
}

}  // namespace
}  // namespace refract
