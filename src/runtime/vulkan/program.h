#pragma once

#include <volk.h>

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "runtime/device.h"
#include "runtime/vulkan/bindings.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

class SpirvProgram final : public Program {
 public:
  SpirvProgram(Context& context, const std::string& code, const Reflection& reflection);

  void Dispatch(size_t entry_point, const Launch& launch) override;

  VkShaderModule module() const { return module_.get(); }
  const EntryPoint& entry_point(size_t index) const { return entry_points_.at(index); }

 private:
  struct Pipeline {
    std::shared_ptr<const Layout> layout;  // Some drivers go on reading it.
    Owned<VkPipeline> handle;
  };

  Owned<VkPipeline> CreateComputePipeline(const EntryPoint& entry_point, const Bindings& bindings);

  Context& context_;
  std::vector<EntryPoint> entry_points_;
  Owned<VkShaderModule> module_;
  std::map<std::pair<size_t, Specialization>, Pipeline> pipelines_;
};

}  // namespace refract::runtime::vulkan
