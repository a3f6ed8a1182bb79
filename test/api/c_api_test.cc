// The C interface, against the C++ one that it mirrors. examples/ uses it from C itself.
#include <gmock/gmock.h>

#include <memory>

#include "api/samples.h"
#include "refract/refract.h"

namespace refract {
namespace {

using testing::HasSubstr;

using CResult = std::unique_ptr<refract_result, decltype(&refract_result_destroy)>;

CResult Own(refract_result* result) { return {result, refract_result_destroy}; }
std::string CodeOf(const CResult& result) { return {result->code, result->code_size}; }

refract_source InC(const Source& source) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): every name here is a literal.
  const char* name = source.name.data();
  return {static_cast<uint32_t>(source.language), name, source.text.data(), source.text.size()};
}

class CApi : public testing::Test {
 protected:
  ~CApi() override { refract_options_destroy(options); }

  CResult CompileInC(const Source& source) const {
    const refract_source unit = InC(source);
    return Own(refract_compile(&unit, 1, options));
  }

  refract_options* options = refract_options_create();
};

TEST_F(CApi, OptionsReachTheCompiler) {
  refract_options_set_entry_point(options, "shrink");
  refract_options_set_override(options, "height", 9);
  refract_options_set_override(options, "height", 4);
  refract_options_set_flag(options, REFRACT_FLAG_CHECK_BOUNDS, false);
  refract_options_set_flag(options, REFRACT_FLAG_SOURCE_LINES, true);
  refract_options_set_vulkan_version(options, REFRACT_VULKAN_1_3);
  refract_options_remap_binding(options, {1, 2}, {3, 4});
  const Result expected = Compile(kShader, {.entry_point = "shrink",
                                            .overrides = {{"height", 4}},
                                            .safety = {.check_bounds = false},
                                            .source_lines = true,
                                            .vulkan = VulkanVersion::k1_3,
                                            .bindings = {{{1, 2}, {3, 4}}}});
  const CResult result = CompileInC(kShader);
  ASSERT_EQ(result->status, REFRACT_STATUS_OK) << result->messages;
  EXPECT_EQ(CodeOf(result), expected.code);
  EXPECT_EQ(refract_result_reflection_json(result.get()),
            ToJson(expected.reflection, Target::kSpirv));
}

TEST_F(CApi, SetsTheOptionsForDebugging) {
  const Source source = {Language::kWgsl, "a.wgsl", R"(enable refract_debug;
    @fragment fn f(@location(0) x: f32) { print(1 / x); })"};
  refract_options_set_flag(options, REFRACT_FLAG_SANITIZE, true);
  refract_options_set_print_at(options, 3, 4, 0);
  const Result expected = Compile(source, {.sanitize = true, .print_at = {{3, 4, 0}}});
  EXPECT_EQ(CodeOf(CompileInC(source)), expected.code);
  EXPECT_EQ(expected.reflection.vulkan.features,
            std::vector<std::string>{"fragmentStoresAndAtomics"});
}

TEST_F(CApi, SetsWhatMetalsPipelinesLeaveToTheShader) {
  const Source source = {Language::kWgsl, "a.wgsl", R"(
    @vertex fn v(@location(3) p: vec4f) -> @builtin(position) vec4f { return p; }
    @fragment fn f() {})"};
  refract_options_set_target(options, REFRACT_TARGET_MSL);
  refract_options_set_flag(options, REFRACT_FLAG_WRITE_POINT_SIZE, true);
  refract_options_set_sample_mask(options, 5);
  refract_options_add_vertex_buffer(options, {1, 2}, 12, true);
  refract_options_add_vertex_attribute(options, 3, "unorm8x4", 8);
  const CResult result = CompileInC(source);
  ASSERT_EQ(result->status, REFRACT_STATUS_OK) << result->messages;
  const Result expected =
      Compile(source, {.target = Target::kMsl,
                       .write_point_size = true,
                       .sample_mask = 5,
                       .vertex_buffers = {{{1, 2}, 12, true, {{3, "unorm8x4", 8}}}}});
  EXPECT_EQ(CodeOf(result), expected.code);
  EXPECT_TRUE(result->reflection->entry_points[0]->writes_point_size);
  EXPECT_EQ(result->reflection->entry_points[1]->sample_mask, 5U);
}

TEST_F(CApi, SetsEachOptionForPortingToMetal) {
  const Source source = {Language::kOpenCl, "a.cl",
                         "kernel void k(global double* x) { x[get_global_id(0)] = sin(*x); }"};
  refract_options_set_target(options, REFRACT_TARGET_MSL);
  Options expected = {.target = Target::kMsl};
  const auto set = [&](uint32_t flag, bool& member) {
    refract_options_set_flag(options, flag, true);
    member = true;
    const CResult result = CompileInC(source);
    ASSERT_EQ(result->status, REFRACT_STATUS_OK) << result->messages;
    EXPECT_EQ(CodeOf(result), Compile(source, expected).code);
    EXPECT_EQ(result->reflection->msl->zero_global_offset, expected.msl_zero_global_offset);
  };
  set(REFRACT_FLAG_MSL_DEMOTE_DOUBLES, expected.msl_demote_doubles);
  set(REFRACT_FLAG_MSL_PRECISE_FUNCTIONS, expected.msl_precise_functions);
  set(REFRACT_FLAG_MSL_ZERO_GLOBAL_OFFSET, expected.msl_zero_global_offset);
}

TEST_F(CApi, AVertexAttributeNeedsABuffer) {
  refract_options_add_vertex_attribute(options, 0, "float32", 0);
  EXPECT_THAT(CompileInC(kShader)->messages, HasSubstr("added before any buffer"));
}

TEST_F(CApi, GivesCodesEndsAndTheTarget) {
  refract_options_set_target(options, REFRACT_TARGET_MSL);
  const CResult failed = CompileInC(kShader);
  ASSERT_EQ(failed->diagnostic_count, 1u);
  const refract_diagnostic& error = *failed->diagnostics[0];
  EXPECT_STREQ(error.code, "override_without_value");
  EXPECT_STREQ(error.detail, "height");
  EXPECT_EQ(error.end_line, error.line);
  EXPECT_EQ(error.end_column, error.column + error.length);
  EXPECT_THAT(refract_result_diagnostics_json(failed.get()), HasSubstr(R"("detail": "height")"));

  const CResult compiled = CompileInC(kKernel);
  EXPECT_EQ(compiled->target, REFRACT_TARGET_MSL);
  EXPECT_EQ(compiled->target_version, 230u);
}

TEST_F(CApi, WarningsCanBeErrors) {
  const Source source = {Language::kWgsl, "a.wgsl",
                         "diagnostic(off, none_such); @fragment fn f() {}"};
  EXPECT_EQ(CompileInC(source)->status, REFRACT_STATUS_OK);
  refract_options_set_warnings(options, REFRACT_WARNINGS_AS_ERRORS);
  EXPECT_EQ(CompileInC(source)->status, REFRACT_STATUS_REJECTED);
  refract_options_set_warnings(options, REFRACT_WARNINGS_OFF);
  EXPECT_EQ(CompileInC(source)->diagnostic_count, 0u);
  refract_options_set_warnings(options, 3);
  EXPECT_STREQ(CompileInC(source)->diagnostics[0]->code, "invalid_options");
}

TEST_F(CApi, MirrorsReflection) {
  refract_options_set_entry_point(options, "grow");
  const CResult result = CompileInC(kShader);
  const refract_reflection& reflection = *result->reflection;
  ASSERT_EQ(reflection.entry_point_count, 1U);
  EXPECT_EQ(reflection.entry_points[0]->workgroup_size[0], 8U);
  const refract_resource& lights = *reflection.entry_points[0]->resources[0];
  EXPECT_STREQ(lights.name, "lights");
  EXPECT_EQ(lights.binding->binding, 2U);
  EXPECT_THAT(*lights.slot, testing::FieldsAre(REFRACT_SLOT_DESCRIPTOR, 1, 2, 0));
  EXPECT_EQ(lights.declaration, nullptr);
  const refract_data_type& light = *reflection.types[reflection.types[lights.type]->element];
  ASSERT_EQ(light.member_count, 3U);
  EXPECT_EQ(light.members[2]->offset, 16U);
  EXPECT_STREQ(reflection.unused_resources[0]->name, "scale");
  EXPECT_EQ(*reflection.overrides[0]->id, 7U);
  EXPECT_EQ(reflection.overrides[1]->id, nullptr);
}

TEST_F(CApi, ParsesOnceWithHeadersFromACallback) {
  std::string header = "typedef double real;";
  const auto read = [](void* data, const char* path, size_t* size) -> const char* {
    *size = static_cast<std::string*>(data)->size();
    return std::string_view(path) == "in/real.h" ? static_cast<std::string*>(data)->data()
                                                 : nullptr;
  };
  refract_options_set_file_reader(options, read, &header);
  refract_options_add_opencl_option(options, "-Iin");
  const refract_source unit = InC(
      {Language::kOpenCl, "a.cl", "#include <real.h>\nkernel void k(global real* x) { *x *= 3; }"});
  refract_program* program = refract_program_create(&unit, 1, options);
  const CResult parsed = Own(refract_program_parsed(program));
  const CResult compiled = Own(refract_program_compile(program, nullptr));
  refract_program_destroy(program);

  ASSERT_EQ(parsed->included_file_count, 1U) << parsed->messages;
  EXPECT_STREQ(parsed->included_files[0], "in/real.h");
  EXPECT_STREQ(compiled->reflection->features[0], "fp64");
  const refract_entry_point& kernel = *compiled->reflection->entry_points[0];
  EXPECT_EQ(kernel.workgroup_size, nullptr);
  EXPECT_STREQ(kernel.resources[0]->declaration->type_name, "real*");
}

TEST_F(CApi, GivesDiagnosticsInThreeForms) {
  const refract_source unit = InC({Language::kWgsl, "bad.wgsl", "fn f() { nope(); }"});
  const CResult result = Own(refract_check(&unit, nullptr));
  EXPECT_EQ(result->status, REFRACT_STATUS_REJECTED);
  EXPECT_THAT(result->messages, testing::StartsWith("bad.wgsl:1:10: error: "));
  EXPECT_EQ(result->diagnostics[0]->column, 10U);
  EXPECT_THAT(refract_result_diagnostics_json(result.get()), HasSubstr(R"("column": 10)"));
}

TEST_F(CApi, WrongArgumentsAreExplained) {
  const auto complaint = [](refract_result* raw) {
    const CResult result = Own(raw);
    EXPECT_EQ(result->status, REFRACT_STATUS_INVALID_OPTIONS);
    return std::string(result->messages);
  };
  const refract_source alien = {99, nullptr, "", 0};
  EXPECT_THAT(complaint(refract_check(&alien, nullptr)), HasSubstr("unknown language"));
  EXPECT_THAT(complaint(refract_check(nullptr, nullptr)), HasSubstr("NULL"));
  EXPECT_THAT(complaint(refract_compile(nullptr, 0, nullptr)), HasSubstr("no source"));
  refract_options_set_feature(options, "f16", true);
  EXPECT_THAT(complaint(CompileInC(kShader).release()), HasSubstr("unknown feature"));
  refract_options_set_target(options, 99);
  const refract_source unit = InC(kShader);
  refract_program* program = refract_program_create(&unit, 1, options);
  EXPECT_THAT(complaint(refract_program_compile(program, nullptr)), HasSubstr("unknown target"));
  refract_program_destroy(program);
}

}  // namespace
}  // namespace refract
