/* The C API: parses a WGSL shader and an OpenCL C kernel once each, compiles them for Vulkan and for
 * Metal, and prints where each target wants their resources. */

#include <refract/refract.h>
#include <stdio.h>
#include <string.h>

static const char kShader[] =
    "override factor: f32;\n"
    "@group(1) @binding(2) var<storage, read_write> data: array<f32>;\n"
    "@compute @workgroup_size(64)\n"
    "fn scale(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= factor; }\n";

static const char kKernel[] =
    "#include \"square.h\"\n"
    "kernel void add_square(global float* data, float x) { data[get_global_id(0)] += square(x); }\n";

/* An engine would look in its asset store. */
static const char* read_asset(void* user_data, const char* path, size_t* size) {
  static const char kHeader[] = "static float square(float x) { return x * x; }\n";
  (void)user_data;
  if (strcmp(path, "kernels/square.h") != 0) return NULL;
  *size = strlen(kHeader);
  return kHeader;
}

static void print_resource(const refract_resource* resource) {
  const refract_slot* slot = resource->slot;
  printf("  %s: ", resource->name);
  switch (slot->kind) {
    case REFRACT_SLOT_DESCRIPTOR:
      printf("set %u, binding %u\n", slot->set, slot->index);
      break;
    case REFRACT_SLOT_PUSH_CONSTANT:
      printf("push constants, at %u\n", slot->offset);
      break;
    case REFRACT_SLOT_BUFFER:
      printf("[[buffer(%u)]]\n", slot->index);
      break;
    case REFRACT_SLOT_BLOCK:
      printf("buffer %u, at %u\n", slot->index, slot->offset);
      break;
    default:
      printf("a slot of kind %u\n", slot->kind);
  }
}

/* Prints a result and destroys it. Gives whether it held code. */
static bool report(refract_result* result, const char* target) {
  if (result == NULL) return false;
  fputs(result->messages, stderr);
  const bool ok = result->status == REFRACT_STATUS_OK && result->code_size > 0;
  for (size_t i = 0; ok && i < result->reflection->entry_point_count; ++i) {
    const refract_entry_point* entry = result->reflection->entry_points[i];
    printf("%s: %zu bytes of %s\n", entry->name, result->code_size, target);
    for (size_t j = 0; j < entry->resource_count; ++j) print_resource(entry->resources[j]);
  }
  refract_result_destroy(result);
  return ok;
}

static bool compile_for_both(const refract_source* source, refract_options* options) {
  refract_program* program = refract_program_create(source, 1, options);
  if (program == NULL) return false;
  refract_options_set_target(options, REFRACT_TARGET_SPIRV);
  bool ok = report(refract_program_compile(program, options), "SPIR-V");
  refract_options_set_target(options, REFRACT_TARGET_MSL);
  ok = ok && report(refract_program_compile(program, options), "MSL");
  refract_program_destroy(program);
  return ok;
}

int main(void) {
  const refract_source shader = {REFRACT_LANGUAGE_WGSL, "scale.wgsl", kShader, strlen(kShader)};
  const refract_source kernel = {REFRACT_LANGUAGE_OPENCL, "kernels/add_square.cl", kKernel,
                                 strlen(kKernel)};
  refract_options* options = refract_options_create();
  if (options == NULL) return 1;

  refract_options_set_file_reader(options, read_asset, NULL);
  bool ok = compile_for_both(&kernel, options);

  refract_options_set_override(options, "factor", 2.5);
  ok = ok && compile_for_both(&shader, options);

  refract_options_destroy(options);
  return ok ? 0 : 1;
}
