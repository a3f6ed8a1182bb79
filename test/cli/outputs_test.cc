// The files that the command writes: whole or not at all, and with other files' names escaped.

#include "cli/command_fixture.h"

namespace refract {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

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

TEST_F(Outputs, DoNotReplaceEachOther) {
  for (const std::string words :
       {"compile a.wgsl -o a.spv --reflect a.spv", "compile a.wgsl -o a.spv --diagnostics a.spv",
        "compile a.wgsl -o new.spv --depfile ./new.spv",
        "compile a.wgsl --out-dir . --diagnostics a.spv",
        "run a.wgsl --arg data=1 --save data=a.d --save 0:1=a.d"}) {
    EXPECT_THAT(Expect(2, "refract " + words), HasSubstr("would both be written"));
    ExpectNothingChanged();
  }
  Expect(0, "refract compile a.wgsl -o /dev/null --reflect /dev/null");
}

TEST_F(Outputs, ReplaceNoSourceAndNoHeader) {
  const std::string source = "//@ golden msl\n#include \"part.cl\"";
  const std::string header = "kernel void k(global int* x) {}";
  Write("k.cl", source);
  Write("part.cl", header);
  for (const std::string words : {"compile k.cl -o part.cl", "run k.cl --arg x=1 --save x=k.cl",
                                  "test k.cl --junit ./k.cl"}) {
    EXPECT_THAT(Expect(2, "refract " + words), HasSubstr("would replace the input"));
    EXPECT_EQ(Read("k.cl") + Read("part.cl") + Read("a.spv"), source + header + "old") << words;
  }
}

TEST_F(Outputs, GoWhereALinkOrADescriptorLeads) {
  const std::string code = Expect(0, "refract compile a.wgsl --to msl");
  const std::string to = "refract compile a.wgsl --to msl -o ";
  EXPECT_EQ(Expect(0, "{ echo a; " + to + "/dev/stdout; echo b; } > log; cat log"),
            "a\n" + code + "b\n");
  EXPECT_EQ(Expect(0, "exec 3<> gone; rm gone; " + to + "/dev/fd/3; cat <&3"), code);
  EXPECT_EQ(Expect(0, "ln -s later link; " + to + "link; cat later"), code);
  EXPECT_THAT(Expect(2, "ln -s loop loop; " + to + "loop"), HasSubstr("symbolic links"));
}

TEST_F(Outputs, ReflectionTakesTwoBytesForEachZeroOfATable) {
  Write("k.cl", "constant int t[100000] = {258}; kernel void k(global int* x) { *x = t[*x]; }");
  Expect(0, "refract compile k.cl -o a.spv --reflect a.json");
  EXPECT_LT(Read("a.json").size(), 810'000U);
  Expect(0, R"(python3 -c 'import json
assert json.load(open("a.json"))["constant_data"] == [2, 1] + [0] * 399998')");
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

class Depfiles : public CommandTest {
 protected:
  // The tool must compile again when a header in that folder changes, and only then.
  void ExpectWatched(const std::string& tool, const std::string& folder) const {
    Write("build.ninja", "rule c\n  command = sh compile\n  depfile = k.d\nbuild k.spv: c\n");
    Write("Makefile", "k.spv:\n\tsh compile\n-include k.d\n");
    Write("compile", "refract compile k.cl -I '" + folder + "' -o k.spv --depfile k.d");
    Write("k.cl", "#include <k.h>");
    Write(folder + "/k.h", "kernel void k() {}");
    Expect(0, "rm -f k.spv k.d; " + tool);
    EXPECT_THAT(Expect(0, tool), Not(HasSubstr("sh compile"))) << folder;
    Expect(0, "touch -d tomorrow '" + folder + "/k.h'");
    EXPECT_THAT(Expect(0, tool), HasSubstr("sh compile")) << folder;
  }
};

TEST_F(Depfiles, NameHeadersAsMakeAndNinjaReadThem) {
  for (const std::string folder : {"a b é=%", "a\\b\\ c", "#$(x)$y:z"}) {
    ExpectWatched("ninja", folder);
    ExpectWatched("make", folder);
  }
  ExpectWatched("make", "a|b\t&");
}

TEST_F(Depfiles, SayWhatTheyCannotName) {
  const auto compile = [&](int status, const std::string& source, const std::string& output) {
    Write(source, kScaleShader);
    return Expect(status, "refract compile '" + source + "' -o " + output + " --depfile a.d");
  };
  EXPECT_THAT(compile(2, "a\nb.wgsl", "a.spv"), HasSubstr("a depfile cannot name"));
  EXPECT_THAT(compile(2, "a;b.wgsl", "a.spv"), HasSubstr("a depfile cannot name"));
  EXPECT_THAT(compile(0, "a=b.wgsl", "a.spv"), HasSubstr("Make will take 'a=b.wgsl'"));
  EXPECT_THAT(compile(0, "a.wgsl", "a%b.spv"), HasSubstr("Make will take 'a%b.spv'"));
  EXPECT_EQ(compile(0, "a%b.wgsl", "a.spv"), "");
}

}  // namespace
}  // namespace refract
