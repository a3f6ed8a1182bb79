// What docs/command-line.md promises of compile, check, run and devices.

#include "cli/command_fixture.h"

namespace refract {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Contract : public CommandTest {
 protected:
  Contract() {
    Write("scale.wgsl", kScaleShader);
    Write("bad.wgsl", "fn f() {\n  let x = nope;\n}\n");
  }
};

TEST_F(Contract, HelpAndVersion) {
  EXPECT_THAT(Expect(0, "refract --version"), StartsWith("refract 0."));
  EXPECT_THAT(Expect(0, "refract --help"), HasSubstr("Examples:"));
  EXPECT_THAT(Expect(0, "refract compile --help"), HasSubstr("--out-dir"));
}

TEST_F(Contract, WrongUsageIsStatus2AndNamesTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "name a command"},
      {"compile scale.wgsl --fast", "--fast"},
      {"compile absent.wgsl", "cannot read 'absent.wgsl': No such file"},
      {"compile scale.wgsl -o absent/out.spv", "cannot write 'absent/out.spv'"},
      {"compile scale.wgsl -o out.dxil", "say --to"},
      {"compile scale.wgsl -o out.ro", "only OpenCL C has objects"},
      {"compile scale.wgsl --to ir -o scale.wgsl", "would replace the input"},
      {"compile scale.wgsl bad.wgsl -o out.spv", "only OpenCL C can be linked"},
      {"compile scale.wgsl ./scale.wgsl --out-dir out", "would both be written"},
      {"compile scale.wgsl -o a.spv --out-dir out", "excludes"},
      {"compile scale.wgsl --override factor=1,5", "--override: expected a finite decimal"},
      {"compile scale.wgsl --features -f16", "unknown feature 'f16'"},
      {"compile scale.wgsl --env vulkan1.0", "vulkan1.1, vulkan1.2 or vulkan1.3"},
      {"compile scale.wgsl --out-dir ''", "--out-dir: its value is empty"},
      {"compile scale.wgsl --msl-version 2.9", "a version of MSL"},
      {"check scale.wgsl --diagnostics scale.wgsl", "would replace the input"},
      {"check - < scale.wgsl", "say --from"},
      {"run scale.wgsl --driver cuda", "unknown driver 'cuda'"},
      {"run scale.wgsl", "needs an argument for 'data'"},
      {"run scale.wgsl --arg date=1", "no argument is called 'date'; there are: data"},
      {"run scale.wgsl --arg data=1 --workgroups 1,2,3,4", "at most three"},
  };
  for (const auto& [words, message] : cases) {
    EXPECT_THAT(Expect(2, std::string("refract ") + words), HasSubstr(message));
  }
}

TEST_F(Contract, RejectedInputIsStatus1AndUnderlined) {
  const platform::ProcessResult result = Shell("refract check scale.wgsl bad.wgsl");
  EXPECT_EQ(result.code, 1);
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(result.errors, AllOf(StartsWith("bad.wgsl:2:11: error: "),
                                   HasSubstr("\n  let x = nope;\n          ^~~~\n")));
}

TEST_F(Contract, AFailureLeavesEveryOutputAsItWas) {
  Write("out.spv", "old");
  Expect(1, "refract compile bad.wgsl -o out.spv");
  Expect(2, "refract compile scale.wgsl -o out.spv --reflect absent/out.json");
  EXPECT_EQ(Read("out.spv"), "old");
  EXPECT_EQ(Expect(0, "ls -A"), "bad.wgsl\nout.spv\nscale.wgsl\n");
}

TEST_F(Contract, TheTargetFollowsTheExtension) {
  const std::pair<std::string, const char*> cases[] = {{"a.spv", "\x03\x02\x23\x07"},
                                                       {"a.spvasm", "OpEntryPoint"},
                                                       {"a.METAL", "metal_stdlib"},
                                                       {"a.msl", "metal_stdlib"},
                                                       {"a.cl", "get_global_id"}};
  for (const auto& [name, mark] : cases) {
    Expect(0, "refract compile scale.wgsl -o " + name);
    EXPECT_THAT(Read(name), HasSubstr(mark));
  }
}

TEST_F(Contract, StandardInputAndOutputAreADash) {
  EXPECT_EQ(Expect(0, "refract compile - --from wgsl --to msl -o - < scale.wgsl"),
            Expect(0, "refract compile scale.wgsl --to msl"));
}

TEST_F(Contract, RunSaysNothingOfItsOwnOutput) {
  Write("k.cl", "kernel void k(global int* x) { *x = *x == *x; }");
  const std::string output =
      Expect(0, "refract run k.cl -w --driver metal-cpu --arg x=5 --print x");
  EXPECT_THAT(output, HasSubstr("x = 1\n"));
  EXPECT_THAT(output, testing::Not(HasSubstr("warning:")));
}

TEST_F(Contract, OutDirCompilesEachInputOnItsOwn) {
  Write("copy.wgsl", kScaleShader);
  Expect(1, "refract compile scale.wgsl bad.wgsl copy.wgsl --to msl --out-dir out/msl");
  EXPECT_EQ(Expect(0, "ls out/msl"), "copy.metal\nscale.metal\n");
}

TEST_F(Contract, ReflectionIsVersionedJson) {
  EXPECT_THAT(Expect(0, "refract compile scale.wgsl -o a.spv --reflect - | tr -d ' \\n'"),
              AllOf(StartsWith(R"({"version":1,"target":"spirv",)"),
                    HasSubstr(R"("workgroup_size":[1,1,1])"),
                    HasSubstr(R"("slot":{"kind":"descriptor","set":0,"index":1})"),
                    HasSubstr(R"("unused_resources":[{"name":"unused")")));
}

TEST_F(Contract, OpenClUnitsAreLinkedAndTheirHeadersListed) {
  Write("my $lib/twice.h", "int twice(int x);\n");
  Write("twice.cl", "int twice(int x) { return x * TWO; }\n");
  Write("main.cl", "#include <twice.h>\nkernel void k(global int* x) { *x = twice(ONE); }\n");
  Expect(0,
         "refract compile main.cl twice.cl -I 'my $lib' -DONE=1 -D TWO=2 -cl-std=CL3.0 "
         "-Werror -w -o k.spv --depfile k.d");
  EXPECT_EQ(Read("k.d"), "k.spv: \\\n  main.cl \\\n  twice.cl \\\n  my\\ $$lib/twice.h\n");
}

TEST_F(Contract, ObjectsLinkAndRunWithoutTheirSources) {
  Write("src/factor.h", "#define FACTOR 3\n");
  Write("src/times.cl", "#include \"factor.h\"\nint times(int x) { return x * FACTOR + EXTRA; }");
  Write("src/main.cl", "int times(int); kernel void k(global int* x) { *x = times(*x); }");
  Expect(0,
         "refract compile src/times.cl src/main.cl -DEXTRA=1 --to object --out-dir . && rm -r src");
  Expect(0, "refract compile main.ro times.ro -o both.ro && refract check both.ro");
  EXPECT_EQ(Expect(0, "refract run both.ro --arg x=5 --print x"), "x = 16\n");
  EXPECT_THAT(Expect(1, "refract compile main.ro -o k.spv"),
              StartsWith("src/main.cl:1:53: error: 'times' is declared but never defined"));
}

TEST_F(Contract, AMacroCanBeUndefined) {
  Write("a.cl", "#ifdef A\n#error defined\n#endif\n");
  Expect(1, "refract check a.cl -U A -D A");
  Expect(0, "refract check a.cl -D A -U A");
  Expect(0, "refract check a.cl -DA -UA");
  EXPECT_THAT(Expect(0, "refract check scale.wgsl -U A"), HasSubstr("'-U' has no effect"));
}

TEST_F(Contract, ANoteNamesTheFlagThatGivesAnOverrideItsValue) {
  Write("a.wgsl", "override n: u32; @compute @workgroup_size(n) fn main() {}");
  EXPECT_THAT(Expect(1, "refract compile a.wgsl -o a.spv"), HasSubstr("--override n=VALUE"));
}

TEST_F(Contract, ALackOfMemoryHasItsOwnStatus) {
  if (!Expect(0, "ulimit -v 200000; refract --version >/dev/null 2>&1 || echo no").empty()) {
    GTEST_SKIP() << "a sanitizer needs more address space than the test leaves";
  }
  Write("a.cl", "kernel void k() {}");
  EXPECT_THAT(Expect(5, "ulimit -v 200000; refract check a.cl"), HasSubstr("out of memory"));
}

TEST_F(Contract, DiagnosticsAreAlsoJson) {
  Expect(0, "cp bad.wgsl 'a\"b.wgsl'");
  Expect(1, "refract check scale.wgsl 'a\"b.wgsl' --diagnostics d.json");
  EXPECT_THAT(
      Expect(0, "tr -d ' \\n' < d.json"),
      AllOf(StartsWith(
                R"({"version":1,"diagnostics":[{"severity":"error","code":"unresolved_name",)"),
            HasSubstr(R"("end_line":2,"end_column":15})"),
            HasSubstr(R"("file":"a\"b.wgsl","line":2,"column":11,"length":4,)")));
  EXPECT_THAT(Expect(0, "refract compile scale.wgsl -o a.spv --diagnostics -"),
              HasSubstr(R"("diagnostics": [])"));
}

TEST_F(Contract, RunPrintsAndSavesArguments) {
  EXPECT_EQ(Expect(0,
                   "refract run scale.wgsl --workgroups 2 --override 7=-0.5 --arg data=1,2,3 "
                   "--arg 1:0=7,8 --print 0:1 --print unused --save data=data.bin"),
            "0:1 = -0.5, -1.0, 3.0\nunused = 7, 8\n");
  EXPECT_EQ(Expect(0,
                   "refract run scale.wgsl --driver opencl --global 3 --arg data=@data.bin "
                   "--print data"),
            "data = -1.0, -2.0, 6.0\n");
}

TEST_F(Contract, ADriverThatCrashesIsStatus3) {
  Write("crash.cl", "kernel void k(volatile global int* x) { *x = 1; }");
  EXPECT_THAT(Expect(3, "refract run crash.cl --driver opencl --arg x=null"),
              HasSubstr("the driver crashed"));
  EXPECT_THAT(Expect(1, "refract run crash.cl --driver metal-cpu --arg x=null"),
              HasSubstr("note: --sanitize may find the line"));
}

TEST_F(Contract, OurOwnOpenClDriverComesLast) {
  const std::string listed = Expect(0, R"sh(mkdir both && cp /etc/OpenCL/vendors/pocl.icd both &&
      cp "$(dirname "$(command -v refract)")/../icd/refract.icd" both &&
      OCL_ICD_VENDORS=both refract devices | grep ^opencl:)sh");
  EXPECT_THAT(listed, HasSubstr("\nopencl: llvmpipe"));
  EXPECT_THAT(listed, Not(StartsWith("opencl: llvmpipe")));
}

TEST_F(Contract, AMissingDriverIsStatus3) {
  EXPECT_THAT(Expect(3, "VK_ICD_FILENAMES=absent.json refract run scale.wgsl --arg data=1"),
              HasSubstr("vkCreateInstance gave VK_ERROR_INCOMPATIBLE_DRIVER"));
  EXPECT_THAT(Expect(3, "mkdir none; OCL_ICD_VENDORS=none refract run scale.wgsl --driver opencl"),
              HasSubstr("no OpenCL driver is installed"));
  EXPECT_THAT(Expect(0, "OCL_ICD_VENDORS=none refract devices"),
              AllOf(StartsWith("vulkan: "), HasSubstr("opencl: unavailable")));
}

}  // namespace
}  // namespace refract
