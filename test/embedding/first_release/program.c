/* A program that was written against the headers of the first release; never edit it to suit a
 * change in the headers. It is built twice. With today's headers, it shows that the source still
 * builds. With the first release's, which are in include/, it shows that the ABI is the same. */
#include <refract/refract.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool condition, const char* what) {
  if (condition) return;
  fprintf(stderr, "failed: %s\n", what);
  exit(1);
}
#define REQUIRE(condition) require(condition, #condition)

static bool is(const char* text, const char* wanted) { return strcmp(text, wanted) == 0; }

static const char* name_of(uint32_t status) {
  switch (status) {
    case REFRACT_STATUS_OK:
      return "ok";
    case REFRACT_STATUS_REJECTED:
      return "rejected";
    case REFRACT_STATUS_INVALID_OPTIONS:
      return "invalid options";
    case REFRACT_STATUS_UNAVAILABLE:
      return "unavailable";
  }
  return "unknown";
}

static void read_reflection(void) {
  const char* text =
      "@id(7) override width: u32;"
      "@group(0) @binding(0) var<uniform> scale: f32;"
      "@group(1) @binding(2) var<storage, read_write> data: array<f32>;"
      "@compute @workgroup_size(1) fn clear() { data[0] = 0; }"
      "@compute @workgroup_size(width) fn grow() { data[width] *= scale; }";
  const refract_source source = {REFRACT_LANGUAGE_WGSL, "a.wgsl", text, strlen(text)};
  refract_options* options = refract_options_create();
  refract_options_set_target(options, REFRACT_TARGET_MSL);
  refract_options_set_override(options, "width", 8);
  refract_options_set_flag(options, REFRACT_FLAG_BOUND_LOOPS, false);
  refract_options_remap_binding(options, (refract_binding){1, 2},
                                (refract_binding){.group = 0, .binding = 5});
  refract_result* result = refract_compile(&source, 1, options);
  refract_options_destroy(options);

  REQUIRE(is(name_of(result->status), "ok") && strlen(result->code) == result->code_size);
  const refract_reflection* reflection = result->reflection;
  REQUIRE(reflection->entry_point_count == 2 && reflection->override_count == 1);
  REQUIRE(is(reflection->overrides[0]->name, "width"));
  const refract_entry_point* grow = reflection->entry_points[1];
  REQUIRE(is(grow->name, "grow") && grow->workgroup_size[0] == 8 && grow->resource_count == 2);
  const refract_resource* data = grow->resources[1];
  REQUIRE(is(data->name, "data") && data->kind == REFRACT_RESOURCE_STORAGE_BUFFER);
  REQUIRE(data->slot->kind == REFRACT_SLOT_BUFFER && data->slot->index == 5);
  REQUIRE(reflection->types[data->type]->stride == 4);
  REQUIRE(grow->hidden_arguments[0]->kind == REFRACT_HIDDEN_BUFFER_SIZE);
  REQUIRE(strstr(refract_result_reflection_json(result), "\"grow\"") != NULL);
  refract_result_destroy(result);
}

static void read_diagnostics(void) {
  const char* text = "const a = one;\nconst b = other;";
  const refract_source source = {
      .language = REFRACT_LANGUAGE_WGSL, .name = "b.wgsl", .text = text, .size = strlen(text)};
  refract_result* result = refract_check(&source, NULL);
  REQUIRE(is(name_of(result->status), "rejected") && result->diagnostic_count == 2);
  const refract_diagnostic* second = result->diagnostics[1];
  REQUIRE(second->severity == REFRACT_SEVERITY_ERROR && is(second->file, "b.wgsl"));
  REQUIRE(second->line == 2 && second->column == 11 && second->length == 5);
  REQUIRE(is(second->source_line, "const b = other;"));
  REQUIRE(strstr(result->messages, second->message) != NULL && result->included_file_count == 0);
  refract_result_destroy(result);
}

int main(void) {
  read_reflection();
  read_diagnostics();
  return 0;
}
