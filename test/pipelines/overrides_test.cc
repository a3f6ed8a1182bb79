// Kept and baked overrides, --strip and -g. test/run/overrides executes such code.
#include <string>

#include "base/concat.h"
#include "pipelines/compile.h"
#include "refract/refract.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view kTiles = R"(
override width = 8u;
@id(0) override scale: f32;
override count = width * 2;
override unused = true;
var<workgroup> tile: array<vec3f, count>;
@group(0) @binding(0) var<storage, read_write> out: vec3f;
@compute @workgroup_size(width, width + 1) fn main() { out = tile[9] * scale; })";

Options Kept(Target target) { return {.target = target, .keep_overrides = true}; }

TEST(KeptOverrides, HaveTheSameIdsInBothTargetsWhateverIsBaked) {
  for (const Target target : {Target::kSpirv, Target::kMsl}) {
    Options options = Kept(target);
    options.overrides = {{"width", 6}};
    const std::vector<Override> overrides = Build(kTiles, options).reflection.overrides;
    ASSERT_EQ(overrides.size(), 4U);
    EXPECT_FALSE(overrides[0].is_kept);
    EXPECT_EQ(overrides[0].value, 6);
    EXPECT_EQ(overrides[0].slot.kind, Slot::Kind::kNone);
    EXPECT_THAT(overrides[1].slot, FieldsAre(Slot::Kind::kSpecialization, 0, 0, 0));
    EXPECT_THAT(overrides[2].slot, FieldsAre(Slot::Kind::kSpecialization, 0, 2, 0));
  }
  EXPECT_THAT(Build(kTiles, Kept(Target::kMsl)).code,
              HasSubstr("constant uint width [[function_constant(1)]];"));
}

TEST(KeptOverrides, SizesAreDescribedAndThenFilledIn) {
  const Program program(Wgsl(kTiles));
  const Reflection kept = program.Compile(Kept(Target::kMsl)).reflection;
  const EntryPoint& open = kept.entry_points.at(0);
  EXPECT_EQ(open.workgroup_size, std::nullopt);
  EXPECT_THAT(open.kept_workgroup_size,
              ElementsAre(FieldsAre(0, "width"), FieldsAre(0, ""), FieldsAre(1, "")));
  EXPECT_THAT(open.hidden_arguments.at(0).array.value(),
              FieldsAre("tile", FieldsAre(0, "count"), 16));

  const Result checked = program.CheckOverrides({.overrides = {{"width", 5}, {"0", -2}}}, &kept);
  ASSERT_EQ(Messages(checked), "");
  EXPECT_THAT(checked.code, IsEmpty());
  const EntryPoint& entry = checked.reflection.entry_points.at(0);
  EXPECT_THAT(entry.workgroup_size.value(), ElementsAre(5, 6, 1));
  EXPECT_EQ(entry.hidden_arguments.at(0).size, 10U * 16);
  EXPECT_EQ(entry.hidden_arguments.at(0).slot.kind, Slot::Kind::kThreadgroup);
  EXPECT_EQ(checked.reflection.overrides.at(1).bits, 0xC0000000U);
  EXPECT_EQ(checked.reflection.overrides.at(2).value, std::nullopt);
}

TEST(CheckOverrides, GivesTheErrorsOfACompile) {
  const Program program(Wgsl(kTiles));
  for (const std::vector<OverrideValue>& values : std::vector<std::vector<OverrideValue>>{
           {}, {{"scale", 1}, {"width", 0}}, {{"scale", 1}, {"count", 9}}, {{"depth", 1}}}) {
    const Result checked = program.CheckOverrides({.overrides = values});
    EXPECT_EQ(checked.status, Status::kRejected);
    EXPECT_EQ(Messages(checked), Messages(program.Compile({.overrides = values})));
  }
  const Result right = program.CheckOverrides({.overrides = {{"scale", 1}}});
  EXPECT_THAT(right.reflection.entry_points.at(0).workgroup_size.value(), ElementsAre(8, 9, 1));
}

TEST(CheckOverrides, CountsTheValuesThatWereBaked) {
  const Program program(Wgsl(kTiles));
  Options options = Kept(Target::kSpirv);
  options.overrides = {{"width", 2}};
  const Reflection kept = program.Compile(options).reflection;
  const auto messages = [&](std::vector<OverrideValue> values) {
    return Messages(program.CheckOverrides({.overrides = std::move(values)}, &kept));
  };
  EXPECT_THAT(messages({{"scale", 1}}), HasSubstr("the last element is 3"));
  EXPECT_EQ(messages({{"scale", 1}, {"count", 10}, {"width", 2}}), "");
  EXPECT_THAT(messages({{"scale", 1}, {"width", 8}}), HasSubstr("'width' was not kept"));
  EXPECT_EQ(Program(Wgsl("@fragment fn main() {}")).CheckOverrides({}, &kept).status,
            Status::kInvalidOptions);
}

TEST(CheckOverrides, IsThereInC) {
  const refract_source source = {REFRACT_LANGUAGE_WGSL, "a.wgsl", kTiles.data(), kTiles.size()};
  refract_program* program = refract_program_create(&source, 1, nullptr);
  refract_options* options = refract_options_create();
  refract_options_set_flag(options, REFRACT_FLAG_KEEP_OVERRIDES, true);
  refract_result* kept = refract_program_compile(program, options);
  refract_options_set_override(options, "scale", 0.5);
  refract_result* checked = refract_program_check_overrides(program, options, kept);
  ASSERT_STREQ(checked->messages, "");
  EXPECT_STREQ(kept->reflection->entry_points[0]->kept_workgroup_size[0]->override_name, "width");
  EXPECT_EQ(checked->reflection->entry_points[0]->workgroup_size[1], 9U);
  EXPECT_EQ(*checked->reflection->overrides[1]->value, 0.5);
  refract_result_destroy(checked);
  refract_result_destroy(kept);
  refract_options_destroy(options);
  refract_program_destroy(program);
}

TEST(KeptOverrides, AreRefusedWhereTheTargetCannotKeepThem) {
  const auto messages = [](std::string_view text, Target target) {
    return Messages(Compile(Wgsl(text), Kept(target)));
  };
  for (const Target target : {Target::kOpenCl, Target::kHlsl, Target::kGlsl})
    EXPECT_THAT(messages(kTiles, target), HasSubstr("has no specialization constants"));

  const char* floats = "override r = 2.0;\n@compute @workgroup_size(u32(r)) fn main() {}";
  EXPECT_THAT(messages(floats, Target::kSpirv), HasSubstr("2:30: error: a size depends on this"));
  EXPECT_EQ(messages(floats, Target::kMsl), "");
  EXPECT_THAT(messages("enable subgroups, subgroup_size_control; override n = 32;\n"
                       "@compute @workgroup_size(64) @subgroup_size(n) fn main() {}",
                       Target::kSpirv),
              AllOf(HasSubstr("wgsl:2:"), HasSubstr("@subgroup_size cannot be kept")));

  const std::string code = Build(kTiles, Kept(Target::kSpirv)).code;
  EXPECT_THAT(Messages(Compile({Language::kSpirv, "a.spv", code}, Kept(Target::kMsl))),
              HasSubstr("of a SPIR-V source cannot be kept"));
}

TEST(KeptOverrides, SeveralWorkgroupSizesNeedVulkan13) {
  const std::string one =
      "override n = 4; @vertex fn v() -> @builtin(position) vec4f { return vec4f(); }"
      "@compute @workgroup_size(n) fn a() {} @compute @workgroup_size(n) fn b() {}";
  const std::string two = one + "@compute @workgroup_size(2) fn c() {}";
  Options options = Kept(Target::kSpirvAssembly);
  options.validate = true;
  EXPECT_THAT(Build(one, options).code, HasSubstr("BuiltIn WorkgroupSize"));
  EXPECT_THAT(Messages(Compile(Wgsl(two), options)), HasSubstr("one entry point at a time"));
  options.vulkan = VulkanVersion::k1_3;
  const Result result = Build(two, options);
  EXPECT_THAT(result.code, AllOf(HasSubstr("LocalSizeId"), Not(HasSubstr("WorkgroupSize"))));
  EXPECT_THAT(result.reflection.vulkan.features, ElementsAre("maintenance4"));
}

TEST(KeptOverrides, MayFormLongChains) {
  std::string text = "override o0 = 1u;";
  for (int index = 1; index <= 3000; ++index)
    Append(text, "override o", index, " = o", index - 1, " | o", index - 1, ';');
  text += "var<private> x: u32; @compute @workgroup_size(o3000) fn main() { x = o3000; }";
  for (const Target target : {Target::kSpirv, Target::kMsl})
    EXPECT_LT(Build(text, Kept(target)).code.size(), 2'000'000U);
}

constexpr std::string_view kOptional = R"(
enable f16;
override fancy = false;
@group(0) @binding(0) var<storage, read_write> counter: atomic<u32>;
@group(0) @binding(1) var<uniform> tint: vec4h;
@group(0) @binding(2) var<uniform> base: vec4f;
@group(1) @binding(0) var sky: texture_cube_array<f32>;
@group(1) @binding(1) var smoothly: sampler;
fn decorate(color: vec4f) -> vec4f {
  if atomicAdd(&counter, 1) > 9 { discard; }
  return color * vec4f(tint);
}
@fragment fn main() -> @location(0) vec4f {
  let reflected = textureSample(sky, smoothly, base.xyz, 0);
  if !fancy { return base; }
  return decorate(reflected);
})";

TEST(BakedOverrides, RemoveFeaturesAndBindingsButKeepTheLayout) {
  for (const Target target : {Target::kSpirvAssembly, Target::kMsl}) {
    const Result fancy = Build(kOptional, {.target = target, .overrides = {{"fancy", 1}}});
    const Result plain = Build(kOptional, {.target = target, .features = {}, .validate = true});
    EXPECT_TRUE(fancy.reflection.features.Has(Feature::kFp16));
    EXPECT_THAT(plain.reflection.features.List(), IsEmpty());
    EXPECT_THAT(plain.reflection.vulkan.features, IsEmpty());
    Reflection expected = {.entry_points = fancy.reflection.entry_points};
    for (Resource& resource : expected.entry_points.at(0).resources) {
      resource.is_dead = resource.name != "base";
      EXPECT_THAT(fancy.code, HasSubstr(resource.name));
      EXPECT_EQ(plain.code.find(resource.name) == std::string::npos, resource.is_dead);
    }
    EXPECT_EQ(ToJson({.entry_points = plain.reflection.entry_points}, target),
              ToJson(expected, target));
  }
}

TEST(BakedOverrides, LeaveAnArgumentBufferAsItIs) {
  const auto blocks = [](double fancy) {
    const Result result = Build(kOptional, {.target = Target::kMsl,
                                            .overrides = {{"fancy", fancy}},
                                            .validate = true,
                                            .msl_argument_buffers = true});
    std::vector<uint32_t> sizes;
    for (const ArgumentBlock& block : result.reflection.entry_points.at(0).blocks)
      sizes.push_back(block.size);
    return sizes;
  };
  EXPECT_THAT(blocks(0), ElementsAre(24, 16));
  EXPECT_EQ(blocks(1), blocks(0));
}

constexpr std::string_view kSecrets = R"(
struct SecretStruct { secret_member: array<f32> }
const secret_table = array(1.0, 2.0);
const secret_factor = 3.0;
override secret_option = 1.0;
var<private> secret_global: f32;
@group(0) @binding(0) var<storage, read_write> secret_buffer: SecretStruct;
fn secret_function(secret_parameter: u32) -> f32 {
  var secret_local = secret_table[secret_parameter] * secret_factor;
  return secret_local + secret_global;
}
@compute @workgroup_size(1) fn entry(@builtin(local_invocation_index) secret_index: u32) {
  secret_buffer.secret_member[secret_index] = secret_function(secret_index) * secret_option;
})";

TEST(Strip, LeavesOnlyTheEntryPointsNamesAndAllOfTheReflection) {
  for (const Target target : {Target::kSpirvAssembly, Target::kMsl, Target::kOpenCl}) {
    Options options = {.target = target, .source_lines = true, .validate = true};
    options.keep_overrides = target != Target::kOpenCl;
    const Result named = Build(kSecrets, options);
    options.strip = true;
    const Result stripped = Build(kSecrets, options);
    EXPECT_THAT(named.code, HasSubstr("secret_function"));
    EXPECT_THAT(stripped.code, AllOf(HasSubstr("entry"), Not(HasSubstr("ecret"))));
    EXPECT_EQ(ToJson(stripped.reflection, target), ToJson(named.reflection, target));
  }
}

TEST(SourceLines, EmbedASourceOfAnyLength) {
  std::string text = "//";
  for (int count = 0; count < 100'000; ++count) text += "\u20AC";
  text += "\n@compute @workgroup_size(1) fn main() { var x = 1; }\n";
  const std::string code =
      Build(text, {.target = Target::kSpirvAssembly, .source_lines = true, .validate = true}).code;
  std::string embedded;
  for (size_t at = code.find("OpSource"); at != std::string::npos;
       at = code.find("OpSource", at + 1)) {
    const size_t start = code.find('"', at) + 1;
    embedded += code.substr(start, code.find('"', start) - start);
  }
  EXPECT_TRUE(embedded == text);
}

}  // namespace
}  // namespace refract
