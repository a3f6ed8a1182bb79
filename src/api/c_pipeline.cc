// The C interface to pipeline.h.
#include <algorithm>
#include <utility>

#include "api/c_mirror.h"

namespace refract {
namespace {

// A refract_pipeline_layout, and all that it points to.
class OwnedLayout : public refract_pipeline_layout {
 public:
  explicit OwnedLayout(PipelineLayout layout) : layout_(std::move(layout)), json_(ToJson(layout_)) {
    static_cast<refract_pipeline_layout&>(*this) = MirrorInC(layout_, memory_);
    json = json_.c_str();
  }

 private:
  PipelineLayout layout_;
  std::string json_;
  std::pmr::monotonic_buffer_resource memory_{std::pmr::new_delete_resource()};
};

std::optional<FilledArguments> Fill(const EntryPoint& entry, const refract_launch_facts& launch) {
  std::vector<BoundResource> resources;
  for (const refract_bound_resource& bound : std::span(launch.resources, launch.resource_count)) {
    if (bound.bytes == nullptr && bound.byte_count != 0) return std::nullopt;
    resources.push_back({{static_cast<const std::byte*>(bound.bytes), bound.byte_count},
                         bound.buffer,
                         bound.offset,
                         bound.size,
                         std::to_array(bound.image_format),
                         bound.levels,
                         bound.samples});
  }
  return FillHiddenArguments(
      entry,
      {resources, std::to_array(launch.workgroup_count), std::to_array(launch.workgroup_size),
       std::to_array(launch.global_offset), std::to_array(launch.first_workgroup),
       launch.work_dimensions, launch.first_vertex, launch.first_instance, launch.program_setup,
       launch.printf_buffer, launch.program_data, launch.constant_data});
}

bool CopyOut(const FilledArguments& filled, void* const* blocks, uint32_t* values) {
  constexpr size_t kWordsInValue = 3;
  for (size_t index = 0; index < filled.blocks.size(); ++index) {
    if (blocks == nullptr || blocks[index] == nullptr) return false;
    std::ranges::copy(filled.blocks[index], static_cast<std::byte*>(blocks[index]));
  }
  for (size_t index = 0; values != nullptr && index < filled.values.size(); ++index) {
    std::ranges::copy(filled.values[index],
                      reinterpret_cast<std::byte*>(values + (index * kWordsInValue)));
  }
  return true;
}

}  // namespace
}  // namespace refract

refract_pipeline_layout* refract_merge_stages(const refract_pipeline_stage* stages, size_t count) {
  return refract::NullIfOutOfMemory([&]() -> refract_pipeline_layout* {
    std::vector<refract::PipelineStage> converted;
    for (const refract_pipeline_stage& stage : std::span(stages, stages == nullptr ? 0 : count)) {
      converted.push_back({refract::ReflectionBehind(stage.result),
                           stage.entry_point != nullptr ? stage.entry_point : ""});
    }
    return new refract::OwnedLayout(refract::MergeStages(converted));
  });
}

void refract_pipeline_layout_destroy(refract_pipeline_layout* layout) {
  delete static_cast<refract::OwnedLayout*>(layout);
}

bool refract_fill_hidden_arguments(const refract_result* result, size_t entry_point,
                                   const refract_launch_facts* launch, void* const* blocks,
                                   uint32_t* values) {
  const refract::Reflection* reflection = refract::ReflectionBehind(result);
  if (reflection == nullptr || entry_point >= reflection->entry_points.size() ||
      launch == nullptr || (launch->resources == nullptr && launch->resource_count != 0))
    return false;
  return refract::NullIfOutOfMemory([&] {
    const auto filled = refract::Fill(reflection->entry_points[entry_point], *launch);
    return filled && refract::CopyOut(*filled, blocks, values);
  });
}
