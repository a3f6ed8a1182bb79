#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "platform/dynamic_library.h"
#include "runtime/device.h"
#include "runtime/metal_cpu/arguments.h"
#include "runtime/metal_cpu/child_process.h"
#include "runtime/metal_cpu/scheduler.h"
#include "runtime/metal_cpu/signature.h"
#include "runtime/trap.h"

namespace refract::runtime::metal_cpu {

inline constexpr uint32_t kMaxThreadsInThreadgroup = 1024;

// MSL text that has been compiled and loaded.
class CpuProgram : public Program {
 public:
  CpuProgram(const std::string& compiler, std::string msl, Reflection reflection);

  void Dispatch(size_t entry_point, const Launch& launch) override;

  const EntryPoint& entry_point(size_t index) const { return reflection_.entry_points.at(index); }
  // Throws DriverError unless the MSL has a function of that stage with the entry point's name.
  const Function& FunctionOf(const EntryPoint& entry_point, Stage stage) const;

  // Binds the launch's arguments to the function, and hands it to `work` in a child process. Then
  // copies back what the function wrote, or throws DriverError if it was trapped.
  void Run(const EntryPoint& entry_point, const Function& function, const Launch& launch,
           const std::function<void(const BoundFunction&)>& work) const;

 private:
  Trapped Explain(const EntryPoint& entry_point, const Trap& trap,
                  const Arguments& arguments) const;

  std::string msl_;
  Reflection reflection_;
  std::vector<Function> functions_;
  std::unique_ptr<platform::DynamicLibrary> library_;
  const abi::Exports* exports_ = nullptr;
};

}  // namespace refract::runtime::metal_cpu
