// Files as people save and name them, and outputs that cannot be written.

#include "cli/command_fixture.h"
#include "support/saved_forms.h"

namespace refract {
namespace {

using ::testing::HasSubstr;

using SavedFiles = CommandTest;

TEST_F(SavedFiles, GiveTheSameOutputAndPlaces) {
  const std::string shader = "@diagnostic(warning, nonsense) fn f() {}" + std::string(kScaleShader);
  const std::string compile = "refract compile 'mes données/Scale.WGSL' -g --to spvasm";
  Write("mes données/Scale.WGSL", shader);
  const std::string plain = Expect(0, compile);
  EXPECT_THAT(plain, HasSubstr("Scale.WGSL:1:22: warning: "));
  for (const auto& [name, text] : SavedForms(shader)) {
    Write("mes données/Scale.WGSL", text);
    EXPECT_EQ(Expect(0, compile), plain) << name;
  }
}

TEST_F(SavedFiles, HoldTheSameExpectationsAndGoldens) {
  const std::string test = "//@ golden msl\n\n#include \"k.h\"\n#warning here //@ warning here\n";
  const std::string header = "kernel void k(global int* x) { *x = 1; }\n";
  Write("k.CL", test);
  Write("k.h", header);
  Expect(0, "refract test . --update");
  const std::string golden = Read("k.CL.golden.metal");

  for (const SavedForm& form :
       {SavedForm{"k.CL", test}, {"k.h", header}, {"k.CL.golden.metal", golden}}) {
    const auto& [file, plain] = form;
    for (const auto& [name, text] :
         plain == golden ? SavedForms(plain) : SavedFormsOfOpenCl(plain)) {
      Write(file, text);
      EXPECT_THAT(Expect(0, "refract test ."), HasSubstr("2 passed")) << file << ", " << name;
    }
    for (const auto& [name, text] : Utf16Forms(plain)) {
      Write(file, text);
      EXPECT_THAT(Expect(1, "refract test ."), HasSubstr("UTF-16")) << file << ", " << name;
    }
    Write(file, plain);
  }
}

TEST_F(SavedFiles, InUtf16AreInTheDiagnosticsFile) {
  Write("a.wgsl", Utf16Forms(kScaleShader).front().text);
  EXPECT_THAT(Expect(1, "refract check a.wgsl --diagnostics - 2>/dev/null"), HasSubstr("UTF-16"));
}

TEST_F(SavedFiles, ThatAreHugeOrEndlessAreRefused) {
  for (const std::string script :
       {"truncate -s 1G a.cl; refract check a.cl", "refract check --from wgsl /dev/zero"}) {
    EXPECT_THAT(Expect(2, script), HasSubstr("longer than the limit"));
  }
}

class Outputs : public CommandTest {
 protected:
  Outputs() {
    Write("a.wgsl", "//@ golden opencl" + std::string(kScaleShader));
    for (const char* file : kOldFiles) Write(file, "old");
  }

  void ExpectNothingChanged() const {
    for (const char* file : kOldFiles) EXPECT_EQ(Read(file), "old") << file;
    EXPECT_EQ(Expect(0, "ls -A | wc -l"), std::to_string(std::size(kOldFiles) + 1) + '\n');
  }

  static constexpr const char* kOldFiles[] = {"a.spv", "a.json", "a.d", "a.xml",
                                              "a.wgsl.golden.cl"};
};

TEST_F(Outputs, AllStayIfOneCannotBeWritten) {
  for (const std::string flags :
       {"-o /dev/full --reflect a.json --depfile a.d", "-o a.spv --reflect /dev/full --depfile a.d",
        "-o a.spv --reflect a.json --depfile /dev/full",
        "-o a.spv --reflect a.json --diagnostics /dev/full", "-o a.spv --reflect - > /dev/full"}) {
    EXPECT_THAT(Expect(2, "refract compile a.wgsl " + flags), HasSubstr("No space left"));
    ExpectNothingChanged();
  }
}

TEST_F(Outputs, AreNotCutShortByALimitOnTheirSize) {
  const std::pair<int, std::string> commands[] = {{2, "compile a.wgsl -o a.spv --reflect a.json"},
                                                  {2, "compile a.wgsl --out-dir ."},
                                                  {2, "check a.wgsl --diagnostics a.json"},
                                                  {1, "test a.wgsl --update"},
                                                  {2, "test a.wgsl --junit a.xml"}};
  for (const auto& [status, command] : commands) {
    EXPECT_THAT(Expect(status, "prlimit --fsize=20 refract " + command), HasSubstr("too large"));
    ExpectNothingChanged();
  }
}

// The command stops at a pipe that nobody reads, with its first output staged.
TEST_F(Outputs, StayIfTheProcessIsKilled) {
  Expect(0, R"sh(mkfifo pipe && { refract compile a.wgsl -o a.spv --reflect pipe & } &&
      until [ -s "$(ls -A | grep '^[.]refract')" ]; do sleep 0.01; done;
      kill -9 $! && rm pipe .refract*)sh");
  ExpectNothingChanged();
}

TEST_F(Outputs, ReplaceNeitherEachOtherNorAHeader) {
  EXPECT_THAT(Expect(2, "refract compile a.wgsl -o a.spv --reflect a.spv"),
              HasSubstr("would both be written"));
  ExpectNothingChanged();
  Write("k.cl", "#include \"part.cl\"");
  Write("part.cl", "kernel void k() {}");
  EXPECT_THAT(Expect(2, "refract compile k.cl -o part.cl"), HasSubstr("would replace the input"));
}

using FileNames = CommandTest;

TEST_F(FileNames, AreEscapedInCodeAndReports) {
  // None has a single quote, so that each can stand in the shell's.
  for (const std::string name :
       {"a \"b\" é\\ #$(x):z", "a*/*b?\?/c?\?=<&]]>", "a\x01\x1B\xFF\xC0\n#error\r\\"}) {
    const std::string file = name + ".wgsl";
    Write(file, kScaleShader);
    const std::string quoted = '\'' + file + '\'';
    for (const char* target : {"msl", "opencl"}) {
      Expect(0, "refract compile -g --validate -o out " + quoted + " --to " + target);
    }
    Write(file, "//@ error ]]><\x02\xFE&\n\"\\\x03\xFE");
    Expect(1, "refract check --diagnostics d.json " + quoted);
    Expect(1, "refract test --junit r.xml " + quoted);
    Expect(0, R"(python3 -c 'import json, xml.dom.minidom as dom
assert json.load(open("d.json", encoding="utf-8"))["diagnostics"][0]["file"].endswith(".wgsl")
assert dom.parse("r.xml").getElementsByTagName("failure")')");
  }
}

TEST_F(FileNames, InADepfileAreFoundByNinja) {
  Write("build.ninja",
        "rule c\n  command = refract compile k.cl -I \"$$FOLDER\" -o $out "
        "--depfile k.d\n  depfile = k.d\nbuild k.spv: c\n");
  Write("k.cl", "#include <k.h>");
  for (const std::string folder : {"a b é", "a\\b\\ c", "#$(x)$y:z"}) {
    Write(folder + "/k.h", "kernel void k() {}");
    const std::string ninja = "FOLDER='" + folder + "' ninja";
    Expect(0, "rm -f k.spv; " + ninja);
    EXPECT_THAT(Expect(0, ninja), HasSubstr("no work to do")) << folder;
    Expect(0, "touch -d tomorrow '" + folder + "/k.h'");
    EXPECT_THAT(Expect(0, ninja), HasSubstr("[1/1]"));
  }
  Write("a\nb.wgsl", kScaleShader);
  EXPECT_THAT(Expect(2, "refract compile a?b.wgsl -o a.spv --depfile a.d"),
              HasSubstr("a depfile cannot name"));
}

}  // namespace
}  // namespace refract
