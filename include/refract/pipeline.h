// The two jobs that every host has once it has code and its reflection: to merge the stages of a
// pipeline into one layout, and to work out the hidden arguments of a launch. docs/pipelines.md
// shows both.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "refract/diagnostic.h"
#include "refract/reflection.h"

namespace refract {

struct PipelineStage {
  const Reflection* reflection = nullptr;
  std::string_view entry_point;  // It may be empty if the reflection has only one.
};

// Where one stage takes an entry of a layout. On Metal the stages' slots can differ.
struct LayoutUse {
  Stage stage = Stage::kCompute;
  Slot slot;
};

struct LayoutEntry {
  // It suits every stage that uses it. Its name, type and slot are those of the first use. A block
  // of values or a hidden buffer has no name and no type.
  Resource resource;
  std::vector<LayoutUse> uses;
};

struct PipelineLayout {
  // Those with a binding come first, in order of group and binding. There are none after an error.
  std::vector<LayoutEntry> entries;
  std::vector<Diagnostic> diagnostics;
  bool ok = true;
};

// Takes a compute stage, or a vertex stage, a fragment stage or both. It is an error if they
// disagree about a binding, or if the fragment stage reads what the vertex stage does not write.
REFRACT_API PipelineLayout MergeStages(std::span<const PipelineStage> stages);
REFRACT_API std::string ToJson(const PipelineLayout& layout);

// What a host binds to one resource. Only the members for that kind of resource are read.
struct BoundResource {
  // If the resource's slot is in a block, what goes there: its value, its address or its ID.
  std::span<const std::byte> bytes;
  // For a buffer. `buffer` is any pointer that identifies it, or null for OpenCL's null pointer.
  const void* buffer = nullptr;
  uint64_t offset = 0;
  uint64_t size = 0;
  // For a texture. The format is OpenCL's channel order and data type.
  std::array<uint32_t, 2> image_format = {};
  uint32_t levels = 1;
  uint32_t samples = 1;
};

// For a launch whose local size does not divide its global size: where one dispatch lies in it.
struct LaunchPart {
  std::array<uint32_t, 3> first_workgroup = {};
  std::array<uint32_t, 3> enqueued_size =
      {};  // The size of the work-groups that are not at an edge.
  std::array<uint32_t, 3> global_size = {};
};

// A dispatch or a draw. Each member is the value of the HiddenArgument::Kind of that name.
struct LaunchFacts {
  std::span<const BoundResource> resources;  // One for each of EntryPoint::resources.
  std::array<uint32_t, 3> workgroup_count = {1, 1, 1};
  std::array<uint32_t, 3> workgroup_size = {1, 1, 1};
  std::array<uint32_t, 3> global_offset = {};
  std::array<uint32_t, 3> first_workgroup = {};
  uint32_t work_dimensions = 1;
  uint32_t first_vertex = 0;
  uint32_t first_instance = 0;
  bool program_setup = false;
  // The addresses of the hidden buffers, for code that takes them in a block.
  uint64_t printf_buffer = 0;
  uint64_t program_data = 0;
  uint64_t constant_data = 0;
  std::optional<LaunchPart> part;  // If there is none, the dispatch is the whole launch.
};

struct FilledArguments {
  // The whole contents of each of EntryPoint::blocks.
  std::vector<std::vector<std::byte>> blocks;
  // One for each of EntryPoint::hidden_arguments. It is empty unless that is a value with a slot of
  // its own, such as a specialization constant.
  std::vector<std::vector<std::byte>> values;
};

// Returns nothing unless the launch has as many resources as the entry point.
REFRACT_API std::optional<FilledArguments> FillHiddenArguments(const EntryPoint& entry_point,
                                                               const LaunchFacts& launch);

}  // namespace refract
