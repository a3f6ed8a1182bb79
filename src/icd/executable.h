#pragma once

#include <memory>
#include <mutex>

#include "icd/binary.h"
#include "icd/launch_history.h"
#include "runtime/device.h"
#include "runtime/program_memory.h"

namespace refract::icd {

// A built program, loaded on the device. Launches keep it alive, so its program can be built again
// or released while they are pending.
class Executable {
 public:
  // The binary must contain compiled code.
  explicit Executable(std::shared_ptr<const Binary> binary);

  // A kernel's number is its index among the reflection's entry points.
  const Reflection& reflection() const { return binary_->code->reflection; }

  size_t SizeOfGlobalVariables() const;

  // Call this when a launch is enqueued. If one of its buffers is too large for a descriptor, this
  // compiles the program again to use device addresses.
  void PrepareFor(size_t kernel, const runtime::Launch& launch);
  // Only the scheduler calls this, so two threads never run it at once.
  void Run(size_t kernel, runtime::Launch launch);

 private:
  struct Loaded {
    Loaded(std::shared_ptr<const Code> compiled,
           std::shared_ptr<runtime::ProgramMemory::Variables> variables);

    std::shared_ptr<const Code> code;
    std::unique_ptr<runtime::Program> program;
    runtime::ProgramMemory memory;
    LaunchHistory history;
  };

  bool NeedsAddresses(size_t kernel, const runtime::Launch& launch) const;

  std::shared_ptr<const Binary> binary_;
  // The program-scope variables, which both compiled forms of the program share. A kernel that
  // stores pointers in them uses device addresses in both forms.
  std::shared_ptr<runtime::ProgramMemory::Variables> variables_ =
      std::make_shared<runtime::ProgramMemory::Variables>();
  std::unique_ptr<Loaded> as_built_;  // Null if there are no kernels.
  std::mutex mutex_;                  // Guards the creation of the member below.
  std::unique_ptr<Loaded> with_addresses_;
};

}  // namespace refract::icd
