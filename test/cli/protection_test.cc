// No output replaces a file that the command reads, or that its user could have meant as an input.

#include <string>

#include "cli/command_fixture.h"

namespace refract {
namespace {

using ::testing::HasSubstr;

class Protection : public CommandTest {
 protected:
  Protection() {
    Write("a.cl", "//@ golden msl\nkernel void a(global int* x) {}\n");
    Write("b.cl", "//@ golden msl\nkernel void b(global int* x) {}\n");
  }

  // The command must be refused as wrong usage, and leave every file as it was.
  void ExpectRefused(const std::string& words, const std::string& reason) const {
    const std::string list = "find . -type f -exec cksum {} + | sort";
    const std::string before = Expect(0, list);
    EXPECT_THAT(Expect(2, "refract " + words), HasSubstr(reason)) << words;
    EXPECT_EQ(Expect(0, list), before) << words;
  }
};

TEST_F(Protection, AReportFlagRefusesTheFirstSourceOfAPattern) {
  Write("one.txt", "kernel void one() {}");
  Write("two.txt", "kernel void two() {}");
  Expect(0, "ln -s a.cl link.json");
  for (const std::string flag : {"check --diagnostics ", "compile -o k.spv --reflect ",
                                 "compile -o k.spv --depfile ", "test --junit "}) {
    for (const char* files : {"*.cl", "new.WGSL b.cl", "new.h b.cl", "link.json b.cl"}) {
      ExpectRefused(flag + files, "has the name of a source");
    }
    ExpectRefused(flag + "a.cl.golden.spvasm b.cl", "has the name of a golden");
  }
  ExpectRefused("check --from opencl --diagnostics *.txt", "has the name of a source");
  ExpectRefused("run b.cl --arg x=1 --save x=a.cl", "has the name of a source");
}

TEST_F(Protection, CodeReplacesNoSourceOfAPatternAndNoGolden) {
  Write("a.wgsl", kScaleShader);
  Write("b.wgsl", kScaleShader);
  Write("a.cl.golden.metal", "golden");
  ExpectRefused("compile -o *.cl", "the first source of a pattern");
  ExpectRefused("compile --to msl -o *.wgsl", "a source in another language");
  ExpectRefused("compile a.cl -o a.cl.golden.metal", "would replace the golden");
  ExpectRefused("compile - --from opencl -o a.cl < a.cl", "would replace the input");
  Expect(0, "refract compile b.cl -o a.cl");
  EXPECT_THAT(Read("a.cl"), HasSubstr("kernel void b("));
}

TEST_F(Protection, APatternMayHaveAnyOrderFolderOrKind) {
  Write("one/k.cl", "kernel void one() {}");
  Write("two/k.cl", "kernel void two() {}");
  Write("a.h", "#define N 1\n");
  Expect(0, "refract compile a.cl b.cl --to object --out-dir .");
  for (const std::string words :
       {"-o */k.cl", "-o b.cl a.cl", "--to msl -o a.h b.cl", "--to object -o *.ro"}) {
    ExpectRefused("compile " + words, "the first source of a pattern");
  }
}

TEST_F(Protection, CodeReplacesItsOwnEarlierOutput) {
  Write("s.wgsl", kScaleShader);
  Expect(0, "refract compile a.cl b.cl --to object --out-dir .");
  for (const std::string words : {"-o _all.cl a.cl b.cl", "-o _all.ro a.ro b.ro",
                                  "--to msl -o s.h s.wgsl", "s.wgsl --to opencl --out-dir .",
                                  "s.wgsl --to msl --out-dir .", "a.cl --to object --out-dir ."}) {
    for (int time = 0; time < 2; ++time) Expect(0, "refract compile " + words);
  }
}

TEST_F(Protection, AFolderOfOutputsReplacesNoSourceBesideAnInput) {
  Write("a.wgsl", kScaleShader);
  Write("src/blur.wgsl", kScaleShader);
  Write("src/blur.metal", "kernel void blur() {}");
  ExpectRefused("compile a.wgsl --to opencl --out-dir .", "'./a.cl', which looks like a source");
  ExpectRefused("compile src/*.wgsl --to msl --out-dir \"$PWD/src/\"", "looks like a source");
}

TEST_F(Protection, WgslOutputReplacesOnlyEarlierOutput) {
  Write("src/blur.wesl", kScaleShader);
  Write("other/blur.wgsl", kScaleShader);
  ExpectRefused("compile other/blur.wgsl --to wgsl --out-dir other", "would replace the input");
  ExpectRefused("compile src/blur.wesl --to wgsl --out-dir other", "which Refract did not write");
  ExpectRefused("compile src/blur.wesl -o other/blur.wgsl", "which Refract did not write");
  Expect(0, "refract compile src/blur.wesl --to wgsl --out-dir src --strip");
  Expect(0, "refract compile src/blur.wesl --to wgsl --out-dir src");
}

TEST_F(Protection, AHeaderStaysWhetherOrNotItsSourceCompiles) {
  Write("inc/table.def", "#define N 1\n");
  for (const char* source :
       {"#include <table.def>\nkernel void k(global int* x) {}", "#include <table.def>\nwrong",
        "#include <absent.h>\n#include <table.def>\n", "#if 0\n#include <table.def>\n#endif\n",
        "#define HEADER <table.def>\n#include HEADER\nwrong"}) {
    Write("k.cl", std::string("//@ golden msl\n") + source);
    for (const std::string words :
         {"check --diagnostics", "compile -o k.spv --diagnostics", "test --junit"}) {
      ExpectRefused(words + " inc/table.def k.cl -I inc", "would replace the input");
    }
  }
}

TEST_F(Protection, OneInputsOutputReplacesNoHeaderOfAnother) {
  Write("out/a.cl", "#define N 1\n");
  Write("b.cl", "#include \"out/a.cl\"\nkernel void b() {}");
  ExpectRefused("compile a.cl b.cl --to opencl --out-dir out", "would replace the input");
}

TEST_F(Protection, DataFilesStay) {
  Write("x.bin", "abcd");
  Write("a.cl", "//@ run\n//@ arg x = @x.bin\nkernel void a(global int* x) {}\n");
  ExpectRefused("run a.cl --arg x=@x.bin --save x=./x.bin", "would replace the input 'x.bin'");
  ExpectRefused("test a.cl --junit x.bin", "would replace the input 'x.bin'");
}

TEST_F(Protection, UpdateWritesThroughNoLinkToASource) {
  Expect(0, "ln -s b.cl a.cl.golden.metal");
  ExpectRefused("test a.cl --update", "is a link to the source");
}

TEST_F(Protection, AFailedPictureReplacesNoInput) {
  Write("a.wgsl", R"(//@ run
//@ arg image = @p.actual.png
//@ expect image = @p.png
@group(0) @binding(0) var image: texture_2d<f32>;
@compute @workgroup_size(1) fn main() {})");
  Expect(0, "refract run a.wgsl --arg image=texture:1x1 --save image=p.actual.png");
  EXPECT_THAT(Expect(1, "refract test a.wgsl"), HasSubstr("the picture is not written"));
}

}  // namespace
}  // namespace refract
