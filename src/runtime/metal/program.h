#pragma once

#include <cstddef>
#include <mutex>
#include <string>
#include <vector>

#include "runtime/device.h"
#include "runtime/metal/context.h"

namespace refract::runtime::metal {

// MSL that Apple's compiler has built, with the options that reflection asks for.
class MslProgram final : public Program {
 public:
  // Throws DriverError with the compiler's log if it refuses the text.
  MslProgram(Context& context, const std::string& code, const Reflection& reflection);

  void Dispatch(size_t entry_point, const Launch& launch) override;

  const EntryPoint& entry_point(size_t index) const { return entry_points_.at(index); }
  objc::Ref<mtl::Function> CreateFunction(const EntryPoint& entry_point) const;

 private:
  mtl::ComputePipelineState* PipelineFor(size_t index);

  Context& context_;
  std::vector<EntryPoint> entry_points_;
  bool follows_addresses_;
  objc::Ref<mtl::FunctionConstantValues> constants_;  // Null unless the code keeps overrides.
  objc::Ref<mtl::Library> library_;
  std::mutex pipelines_mutex_;
  std::vector<objc::Ref<mtl::ComputePipelineState>> pipelines_;  // Null until first launched.
};

}  // namespace refract::runtime::metal
