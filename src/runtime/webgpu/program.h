#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <string>

#include "runtime/webgpu/context.h"

namespace refract::runtime::webgpu {

class WgslProgram final : public Program {
 public:
  WgslProgram(const Context& context, const std::string& code, Reflection reflection);

  void Dispatch(size_t entry_point, const Launch& launch) override;

  const EntryPoint& entry_point(size_t index) const { return reflection_.entry_points[index]; }
  ShaderStage StageOf(size_t index) const {
    return {.module = module_.get(), .entry_point = Text(entry_point(index).target_name)};
  }

 private:
  const Context& context_;
  Reflection reflection_;
  Owned module_;
  std::mutex mutex_;
  std::map<std::string, Owned> pipelines_;  // By entry point and layout.
};

}  // namespace refract::runtime::webgpu
