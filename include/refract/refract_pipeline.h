/* pipeline.h for C. Its comments say what each thing means. */
#ifndef REFRACT_REFRACT_PIPELINE_H
#define REFRACT_REFRACT_PIPELINE_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

#include "refract/refract.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The caller fills in this struct, so it will never gain a member. */
typedef struct refract_pipeline_stage {
  const refract_result* result;
  const char* entry_point; /* It may be NULL if the result has only one. */
} refract_pipeline_stage;

typedef struct refract_layout_use {
  uint32_t stage;
  const refract_slot* slot;
} refract_layout_use;

typedef struct refract_layout_entry {
  const refract_resource* resource;
  const refract_layout_use* const* uses;
  size_t use_count;
} refract_layout_entry;

typedef struct refract_pipeline_layout {
  const refract_layout_entry* const* entries;
  size_t entry_count;
  const refract_diagnostic* const* diagnostics;
  size_t diagnostic_count;
  bool ok;
  const char* json;
} refract_pipeline_layout;

/* Returns NULL if memory has run out. The layout does not refer to the stages' results. */
REFRACT_API refract_pipeline_layout* refract_merge_stages(const refract_pipeline_stage* stages,
                                                          size_t count);
REFRACT_API void refract_pipeline_layout_destroy(refract_pipeline_layout* layout);

/* The caller fills in the next two structs, so their sizes never change. Set `reserved` to zeros:
 * later releases take new members from it. */

typedef struct refract_bound_resource {
  const void* bytes;
  size_t byte_count;
  const void* buffer;
  uint64_t offset;
  uint64_t size;
  uint32_t image_format[2];
  uint32_t levels;
  uint32_t samples;
  uint64_t reserved[4];
} refract_bound_resource;

typedef struct refract_launch_facts {
  const refract_bound_resource* resources;
  size_t resource_count;
  uint32_t workgroup_count[3];
  uint32_t workgroup_size[3];
  uint32_t global_offset[3];
  uint32_t first_workgroup[3];
  uint32_t work_dimensions;
  uint32_t first_vertex;
  uint32_t first_instance;
  bool program_setup;
  uint64_t printf_buffer;
  uint64_t program_data;
  uint64_t constant_data;
  uint64_t reserved[8];
} refract_launch_facts;

/* `entry_point` is an index into the result's reflection. The call writes each of its blocks to the
 * memory at `blocks[i]`, which has that block's size. If `values` is not NULL, it has room for
 * three numbers for each hidden argument, and gets those that have a slot of their own. Returns
 * false if an argument is wrong or memory has run out. */
REFRACT_API bool refract_fill_hidden_arguments(const refract_result* result, size_t entry_point,
                                               const refract_launch_facts* launch,
                                               void* const* blocks, uint32_t* values);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
