// `run` and `test` take MSL that a person has edited, with its reflection.
#include <string>
#include <string_view>
#include <tuple>

#include "cli/command_fixture.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;  // AddressSanitizer adds a warning about metal-cpu's fibers.

// It needs a value, a hidden global offset, and printf's strings.
constexpr std::string_view kKernel = R"(
kernel void add(int step, global int* sums) {
  sums[get_global_id(0)] += step + 1000;
  printf("%d added\n", step);
}
kernel void other(global int* sums) {})";

constexpr const char* kLaunch = " --entry add --offset 1 --arg step=5 --arg sums=1,2 --print sums";

class EditedMsl : public CommandTest {
 protected:
  EditedMsl() {
    Write("k.cl", kKernel);
    Expect(0, "refract compile k.cl -o k.metal --reflect k.json");
    Edit("k.metal", "1000", "2000");
  }

  void Edit(const std::string& name, std::string_view from, std::string_view to) const {
    std::string text = Read(name);
    const size_t at = text.find(from);
    ASSERT_NE(at, std::string::npos) << from;
    Write(name, text.replace(at, from.size(), to));
  }

  std::string Launch(int status, const std::string& flags = "") const {
    return Expect(status, std::string("refract run k.metal --driver metal-cpu ") + flags + kLaunch);
  }
};

TEST_F(EditedMsl, RunsWithTheReflectionBesideItOrTheOneThatIsNamed) {
  EXPECT_THAT(Launch(0), StartsWith("5 added\nsums = 1, 2007\n"));
  Write("r\xC3\xA9 flection.txt", "\xEF\xBB\xBF" + Read("k.json") + "\r\n");
  Expect(0, "rm k.json");
  EXPECT_THAT(Launch(2), HasSubstr("there is no 'k.metal.json' or 'k.json'"));
  EXPECT_THAT(Launch(0, "--reflection r*.txt -DN=1"),
              AllOf(HasSubstr("sums = 1, 2007"), HasSubstr("'-D' has no effect: MSL is run as")));
}

TEST_F(EditedMsl, IsTestedOnMetalAndSkippedElsewhere) {
  Write("k.metal", "//@ run add\n//@ arg step = 5\n//@ arg sums = 1\n//@ expect sums = 2006\n" +
                       Read("k.metal"));
  Expect(0, "mv k.json k.metal.json");
  EXPECT_THAT(Expect(0, "refract test . --driver vulkan --driver metal-cpu"),
              AllOf(HasSubstr("cannot run MSL"), HasSubstr("1 passed, 0 failed, 1 skipped")));
  EXPECT_THAT(Expect(2, "refract test . --driver metal-cpu --junit k.metal.json"),
              HasSubstr("k.metal.json"));
}

TEST_F(EditedMsl, Draws) {
  Write("a.wgsl", R"(@group(1) @binding(2) var<uniform> tint: f32;
    @vertex fn v(@location(1) p: vec2f) -> @builtin(position) vec4f { return vec4(p, 0, 1); }
    @fragment fn f() -> @location(0) f32 { return tint + 1000; })");
  Expect(0, "refract compile a.wgsl -o a.metal --reflect a.json");
  Edit("a.metal", "1000", "2000");
  const std::string draw =
      "refract run a.metal --driver metal-cpu --draw v,f --arg p=-1,-1,3,-1,-1,3 --arg 1:2=0.5 "
      "--arg frame:0=texture:1x1:r32float --print frame:0";
  EXPECT_THAT(Expect(0, draw), StartsWith("frame:0 = 2000.5\n"));
  EXPECT_THAT(Expect(3, draw + " --topology points"), HasSubstr("returns no [[point_size]]"));
}

TEST_F(EditedMsl, AMistakeInTheTextIsLocated) {
  Write("k.metal", "double mistake();\n" + Read("k.metal"));
  EXPECT_THAT(Launch(1), HasSubstr("k.metal:1:"));
}

TEST_F(EditedMsl, NeedsAMetalDriverAndKeepsItsReflection) {
  EXPECT_THAT(Expect(2, "refract run k.metal --driver vulkan"), HasSubstr("--driver metal-cpu"));
  EXPECT_THAT(Launch(2, "--save sums=k.json"), HasSubstr("k.json"));
  EXPECT_THAT(Read("k.json"), HasSubstr("entry_points"));
}

TEST_F(EditedMsl, AMistakeInTheReflectionIsNamed) {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {R"("version": 1,)", R"("version": 1)", "parse error at line 3"},
      {R"("version": 1,)", R"("version": 2,)", "version must be 1"},
      {R"("target": "msl")", R"("target": "spirv")", "target must be 'msl'"},
      {R"("target_name")", R"("target")", "entry_points[0] must have the key 'target_name'"},
      {R"("kind": "value")", R"("kind": "number")", "resources[0].kind must be one of: storage_"},
      {R"("writable": true)", R"("writable": 1)", "resources[1].writable must be true or false"},
      {R"("type": 0)", R"("type": -1)", "type must be a whole number"},
      {R"("type": 0)", R"("type": 99)", "in 'add', 'step' has type 99, which is not listed"},
      {R"("element": 0)", R"("element": 1)", "type 1 refers to type 1, which is not before it"},
      {R"("scalar": "i32")", R"("scalar": "i64")", "type 0 has 4 bytes, but its contents need 8"},
      {R"("stride": 4)", R"("stride": 0)", "type 1 has a stride that is less than its element"},
      {R"("alignment": 4)", R"("alignment": 3)", "not a power of two"},
      {R"("offset": 0)", R"("offset": 4096)", "'step' is not inside any of the blocks"},
      {R"("kind": "buffer")", R"("kind": "texture")", "'sums' has the wrong kind of slot"},
      {R"("index": 0)", R"("index": 31)", "'sums' has index 31, but Metal has 31 such slots"},
      {R"("index": 0)", R"("index": 1)", "has index 1, which is taken"},
      {R"("global_offset")", R"("buffer_size", "resource": 0)", "needs resource 0 to be a buffer"},
      {R"("name": "add")", R"("name": "sum")", "there is no entry point 'add'; it has sum, other"},
  };
  const std::string json = Read("k.json");
  for (const auto& [from, to, message] : cases) {
    Write("k.json", json);
    Edit("k.json", from, to);
    EXPECT_THAT(Launch(2), AllOf(HasSubstr("the reflection in 'k.json': "), HasSubstr(message)));
  }
}

}  // namespace
}  // namespace refract
