#pragma once

#include <volk.h>

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/device.h"
#include "runtime/vulkan/bindings.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

class SpirvProgram final : public Program {
 public:
  SpirvProgram(Context& context, const std::string& code, const Reflection& reflection);
  ~SpirvProgram() override;

  void Dispatch(size_t entry_point, const Launch& launch) override;

  // It holds only that entry point, and need last only until the pipeline is made.
  Owned<VkShaderModule> CreateModule(const EntryPoint& entry_point) const;
  const EntryPoint& entry_point(size_t index) const { return entry_points_.at(index); }

 private:
  // Those of one entry point.
  struct Pipelines {
    std::mutex mutex;
    Layout layout;
    std::map<Specialization, Owned<VkPipeline>> by_specialization;
  };

  std::vector<uint32_t> CodeOf(const EntryPoint& entry_point) const;
  void DispatchPart(size_t entry_point, const Launch& launch, const Extent& count);
  VkPipeline PipelineFor(size_t entry_point, const Launch& launch, const Bindings& bindings);
  Owned<VkPipeline> CreatePipeline(const EntryPoint& entry_point, const Launch& launch,
                                   const Specialization& constants, const Layout& layout);

  Context& context_;
  std::vector<EntryPoint> entry_points_;
  bool uses_subgroups_;  // In a compute entry point.
  std::vector<uint32_t> words_;
  std::vector<Pipelines> pipelines_;
};

}  // namespace refract::runtime::vulkan
