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

  VkShaderModule module() const { return module_.get(); }
  const EntryPoint& entry_point(size_t index) const { return entry_points_.at(index); }

 private:
  // Those of one entry point.
  struct Pipelines {
    std::mutex mutex;
    Layout layout;
    std::map<Specialization, Owned<VkPipeline>> by_specialization;
  };

  void DispatchPart(size_t entry_point, const Launch& launch, const Extent& count);
  VkPipeline PipelineFor(size_t entry_point, const Launch& launch, const Bindings& bindings);
  Owned<VkPipeline> CreatePipeline(const EntryPoint& entry_point, const Launch& launch,
                                   const Specialization& constants, const Layout& layout);

  Context& context_;
  std::vector<EntryPoint> entry_points_;
  bool uses_subgroups_;  // In a compute entry point.
  Owned<VkShaderModule> module_;
  std::vector<Pipelines> pipelines_;
  uint64_t private_bytes_ = 0;
};

}  // namespace refract::runtime::vulkan
