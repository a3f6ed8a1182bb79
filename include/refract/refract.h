/* Refract's C interface. It mirrors compiler.h, options.h and reflection.h, whose comments say what
 * each thing means. docs/api.md is the reference.
 *
 * Later releases keep the ABI. For that reason options are opaque, and enumerations are 32-bit
 * numbers that keep their values. A struct that the library allocates may gain members at its end,
 * so do not copy one or make your own. Strings end in a NUL. */
#ifndef REFRACT_REFRACT_H
#define REFRACT_REFRACT_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "refract/export.h"
#include "refract/refract_reflection.h"
#include "refract/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the library's version, such as "0.1.0". */
REFRACT_API const char* refract_version(void);

/* Options. A setter copies its arguments. If one is given a wrong value, the calls that use those
 * options fail with REFRACT_STATUS_INVALID_OPTIONS, and say why. */

typedef struct refract_options refract_options;

enum {
  REFRACT_TARGET_SPIRV,
  REFRACT_TARGET_SPIRV_ASSEMBLY,
  REFRACT_TARGET_MSL,
  REFRACT_TARGET_OPENCL,
  REFRACT_TARGET_IR,
  REFRACT_TARGET_OBJECT,
  REFRACT_TARGET_WGSL,
  REFRACT_TARGET_HLSL,
  REFRACT_TARGET_GLSL
};
enum { REFRACT_GLSL_300_ES, REFRACT_GLSL_310_ES, REFRACT_GLSL_450, REFRACT_GLSL_AUTO };
enum { REFRACT_OPTIMIZATION_NONE, REFRACT_OPTIMIZATION_DEFAULT, REFRACT_OPTIMIZATION_FULL };
enum { REFRACT_VULKAN_1_1, REFRACT_VULKAN_1_2, REFRACT_VULKAN_1_3 };
enum { REFRACT_POINTERS_DESCRIPTORS, REFRACT_POINTERS_ADDRESSES, REFRACT_POINTERS_AUTO };
enum { REFRACT_WARNINGS_ON, REFRACT_WARNINGS_OFF, REFRACT_WARNINGS_AS_ERRORS };
enum {
  REFRACT_FLAG_CHECK_BOUNDS, /* The first four start as true. */
  REFRACT_FLAG_ZERO_WORKGROUP_MEMORY,
  REFRACT_FLAG_BOUND_LOOPS,
  REFRACT_FLAG_GUARD_ARITHMETIC,
  REFRACT_FLAG_SOURCE_LINES,
  REFRACT_FLAG_VALIDATE,
  REFRACT_FLAG_SPLIT_LAUNCHES,
  REFRACT_FLAG_MSL_ARGUMENT_BUFFERS,
  REFRACT_FLAG_WRITE_POINT_SIZE,
  REFRACT_FLAG_MSL_DEMOTE_DOUBLES,
  REFRACT_FLAG_MSL_PRECISE_FUNCTIONS,
  REFRACT_FLAG_MSL_ZERO_GLOBAL_OFFSET,
  REFRACT_FLAG_REQUIRE_CONDITIONS,
  REFRACT_FLAG_KEEP_OVERRIDES,
  REFRACT_FLAG_STRIP,
  REFRACT_FLAG_SANITIZE
};
enum {
  REFRACT_DRIVER_ANY,
  REFRACT_DRIVER_OTHER,
  REFRACT_DRIVER_AMD,
  REFRACT_DRIVER_AMD_MESA,
  REFRACT_DRIVER_APPLE,
  REFRACT_DRIVER_ARM,
  REFRACT_DRIVER_IMAGINATION,
  REFRACT_DRIVER_INTEL,
  REFRACT_DRIVER_INTEL_MESA,
  REFRACT_DRIVER_LAVAPIPE,
  REFRACT_DRIVER_MOLTENVK,
  REFRACT_DRIVER_NVIDIA,
  REFRACT_DRIVER_POCL,
  REFRACT_DRIVER_QUALCOMM,
  REFRACT_DRIVER_SAMSUNG,
  REFRACT_DRIVER_SWIFTSHADER,
  REFRACT_DRIVER_WGPU
};

/* Returns the contents of the file at `path` and sets `*size`, or returns NULL if there is no such
 * file. The library copies the contents before it calls again. */
typedef const char* (*refract_file_reader)(void* user_data, const char* path, size_t* size);

/* Lets one thread end the calls of others, which then return REFRACT_STATUS_CANCELLED. A flag
 * starts as false, and must outlive the calls that use it. Creating one returns NULL if memory has
 * run out.
 */
typedef struct refract_cancel_flag refract_cancel_flag;
REFRACT_API refract_cancel_flag* refract_cancel_flag_create(void);
REFRACT_API void refract_cancel_flag_set(refract_cancel_flag* flag, bool is_cancelled);
REFRACT_API void refract_cancel_flag_destroy(refract_cancel_flag* flag);

/* Returns the default options, or NULL if memory has run out. */
REFRACT_API refract_options* refract_options_create(void);
REFRACT_API void refract_options_destroy(refract_options* options);

REFRACT_API void refract_options_set_target(refract_options* options, uint32_t target);
REFRACT_API void refract_options_set_entry_point(refract_options* options, const char* name);
REFRACT_API void refract_options_set_override(refract_options* options, const char* name,
                                              double value);
/* A feature is given by its name, such as "fp16". docs/command-line.md lists the names. */
REFRACT_API void refract_options_set_feature(refract_options* options, const char* name,
                                             bool present);
REFRACT_API void refract_options_set_flag(refract_options* options, uint32_t flag, bool value);
REFRACT_API void refract_options_set_warnings(refract_options* options, uint32_t warnings);
REFRACT_API void refract_options_set_vulkan_version(refract_options* options, uint32_t version);
REFRACT_API void refract_options_set_pointers(refract_options* options, uint32_t mode);
REFRACT_API void refract_options_set_optimization(refract_options* options, uint32_t level);
REFRACT_API void refract_options_set_glsl_version(refract_options* options, uint32_t version);
REFRACT_API void refract_options_set_shader_model(refract_options* options, uint32_t model);
REFRACT_API void refract_options_set_print_at(refract_options* options, uint32_t x, uint32_t y,
                                              uint32_t z);
REFRACT_API void refract_options_add_hlsl_fragment_input(refract_options* options,
                                                         uint32_t location);
REFRACT_API void refract_options_set_msl_version(refract_options* options, uint32_t version);
REFRACT_API void refract_options_set_metal_platform(refract_options* options, uint32_t platform);
REFRACT_API void refract_options_set_msl_arguments_slot(refract_options* options, uint32_t index);
REFRACT_API void refract_options_set_msl_immediate_slot(refract_options* options, uint32_t index);
REFRACT_API void refract_options_add_opencl_option(refract_options* options, const char* word);
/* A NULL value is "true". */
REFRACT_API void refract_options_add_wesl_definition(refract_options* options, const char* name,
                                                     const char* value);
REFRACT_API void refract_options_add_wesl_package(refract_options* options, const char* name,
                                                  const char* folder);
REFRACT_API void refract_options_set_file_reader(refract_options* options,
                                                 refract_file_reader reader, void* user_data);
REFRACT_API void refract_options_remap_binding(refract_options* options, refract_binding from,
                                               refract_binding to);
REFRACT_API void refract_options_add_external_texture(refract_options* options,
                                                      refract_binding texture,
                                                      refract_binding second_plane,
                                                      refract_binding parameters);
REFRACT_API void refract_options_set_depth_range(refract_options* options, refract_binding buffer);
REFRACT_API void refract_options_set_sample_mask(refract_options* options, uint32_t mask);
REFRACT_API void refract_options_add_vertex_buffer(refract_options* options,
                                                   refract_binding binding, uint32_t stride,
                                                   bool per_instance);
/* Adds to the vertex buffer that was added last. */
REFRACT_API void refract_options_add_vertex_attribute(refract_options* options, uint32_t location,
                                                      const char* format, uint32_t offset);
REFRACT_API void refract_options_set_driver(refract_options* options, uint32_t driver,
                                            uint32_t major_version, uint32_t minor_version);
/* docs/workarounds.md lists the names. A later call overrules an earlier one. */
REFRACT_API void refract_options_set_workaround(refract_options* options, const char* name,
                                                bool is_on);
/* docs/wgsl-extensions.md lists the names. A later call overrules an earlier one. */
REFRACT_API void refract_options_set_extension(refract_options* options, const char* name,
                                               bool is_on);
REFRACT_API void refract_options_set_binding_array_size(refract_options* options,
                                                        refract_binding binding, uint32_t count);
/* A budget of 0 means that there is no limit. */
REFRACT_API void refract_options_set_work_budget(refract_options* options, uint64_t units);
/* The options refer to the flag, and do not copy it. NULL removes the flag. */
REFRACT_API void refract_options_set_cancel_flag(refract_options* options,
                                                 const refract_cancel_flag* flag);

/* Results. Everything that a result points to stays valid until the result is destroyed. */

enum {
  REFRACT_STATUS_OK,
  REFRACT_STATUS_REJECTED,
  REFRACT_STATUS_INVALID_OPTIONS,
  REFRACT_STATUS_UNAVAILABLE,
  REFRACT_STATUS_INTERNAL_ERROR,
  REFRACT_STATUS_OUT_OF_MEMORY,
  REFRACT_STATUS_CANCELLED
};
enum { REFRACT_SEVERITY_ERROR, REFRACT_SEVERITY_WARNING, REFRACT_SEVERITY_NOTE };

typedef struct refract_diagnostic {
  uint32_t severity;
  const char* message;
  const char* file;
  uint32_t line;
  uint32_t column;
  uint32_t length;
  const char* source_line;
  const char* code; /* By its name, such as "unresolved_name". */
  const char* detail;
  uint32_t end_line;
  uint32_t end_column;
} refract_diagnostic;

typedef struct refract_result {
  uint32_t status;
  const char* code; /* Aligned for SPIR-V's words. */
  size_t code_size; /* In bytes, without the NUL. */
  const refract_reflection* reflection;
  const char* messages; /* All the diagnostics, as the command prints them. */
  const refract_diagnostic* const* diagnostics;
  size_t diagnostic_count;
  const char* const* included_files;
  size_t included_file_count;
  uint32_t target;
  uint32_t target_version;
} refract_result;

/* These build their text on the first call, and return NULL if memory has run out. */
REFRACT_API const char* refract_result_reflection_json(refract_result* result);
REFRACT_API const char* refract_result_diagnostics_json(refract_result* result);
REFRACT_API void refract_result_destroy(refract_result* result);

/* Compiling. `options` may be NULL, for the defaults. A call returns NULL only if memory has run
 * out.
 */

enum {
  REFRACT_LANGUAGE_WGSL,
  REFRACT_LANGUAGE_OPENCL,
  REFRACT_LANGUAGE_MSL,
  REFRACT_LANGUAGE_OBJECT,
  REFRACT_LANGUAGE_WESL,
  REFRACT_LANGUAGE_SPIRV
};

/* The caller fills in this struct, so it will never gain a member. */
typedef struct refract_source {
  uint32_t language;
  const char* name;
  const char* text; /* It need not end in a NUL. */
  size_t size;
} refract_source;

REFRACT_API refract_result* refract_check(const refract_source* source,
                                          const refract_options* options);
REFRACT_API refract_result* refract_compile(const refract_source* units, size_t count,
                                            const refract_options* options);

/* A program holds sources that are parsed once and compiled many times. Threads may share one. */
typedef struct refract_program refract_program;

REFRACT_API refract_program* refract_program_create(const refract_source* units, size_t count,
                                                    const refract_options* options);
REFRACT_API refract_result* refract_program_parsed(const refract_program* program);
REFRACT_API refract_result* refract_program_compile(const refract_program* program,
                                                    const refract_options* options);
/* `kept` is NULL, or the result of a compile with REFRACT_FLAG_KEEP_OVERRIDES. */
REFRACT_API refract_result* refract_program_check_overrides(const refract_program* program,
                                                            const refract_options* options,
                                                            const refract_result* kept);
REFRACT_API void refract_program_destroy(refract_program* program);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
