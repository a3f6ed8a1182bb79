#pragma once

#include <volk.h>

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "runtime/device.h"
#include "runtime/vulkan/bindings.h"
#include "runtime/vulkan/context.h"
#include "runtime/vulkan/kept_overrides.h"

namespace refract::runtime::vulkan {

class SpirvProgram final : public Program {
 public:
  SpirvProgram(Context& context, const std::string& code, const Reflection& reflection);
  ~SpirvProgram() override;

  void Dispatch(size_t entry_point, const Launch& launch) override;
  void Prepare(size_t entry_point, const Launch& launch) override;

  // Makes a module with only that entry point. It can be destroyed once the pipeline is made.
  Owned<VkShaderModule> CreateModule(const EntryPoint& entry_point,
                                     bool buffers_overlap = false) const;
  const EntryPoint& entry_point(size_t index) const { return entry_points_.at(index); }
  const VkSpecializationInfo& overrides() const { return overrides_.info(); }

 private:
  // Each has its own lock, so that threads can make several pipelines of one entry point at once.
  struct Variant {
    std::mutex mutex;
    Owned<VkPipeline> pipeline;
  };

  // The layout and the pipelines of one entry point.
  struct Pipelines {
    std::mutex mutex;
    Layout layout;
    // The key also says whether the pipeline is for launches whose buffers overlap.
    std::map<std::pair<Specialization, bool>, Variant> variants;
  };

  std::vector<uint32_t> CodeOf(const EntryPoint& entry_point) const;
  void DispatchPart(size_t entry_point, const Launch& launch, const Extent& count);
  VkPipeline PipelineFor(size_t entry_point, const Launch& launch, const Bindings& bindings);
  Owned<VkPipeline> CreatePipeline(const EntryPoint& entry_point, const Launch& launch,
                                   const Specialization& constants, const Layout& layout,
                                   bool buffers_overlap);

  Context& context_;
  std::vector<EntryPoint> entry_points_;
  KeptOverrides overrides_;
  bool uses_subgroups_;  // Whether any compute entry point uses subgroups.
  std::vector<uint32_t> words_;
  bool has_read_only_marks_ = false;  // See overlapping_buffers.h.
  std::vector<Pipelines> pipelines_;
};

}  // namespace refract::runtime::vulkan
