#pragma once

#include <string>
#include <vector>

#include "runtime/device.h"
#include "runtime/opencl/context.h"

namespace refract::runtime::opencl {

class SourceProgram final : public Program {
 public:
  SourceProgram(const Context& context, const std::string& code, const Reflection& reflection);

  void Dispatch(size_t entry_point, const Launch& launch) override;

 private:
  const Context& context_;
  std::vector<EntryPoint> entry_points_;
  std::vector<DataType> types_;
  Owned<cl_program> program_;
};

}  // namespace refract::runtime::opencl
