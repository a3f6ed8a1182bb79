#pragma once

#include <memory>
#include <mutex>

#include "icd/binary.h"
#include "runtime/device.h"
#include "runtime/program_memory.h"

namespace refract::icd {

// A built program, loaded on the device. Launches keep it alive, so its program can be built again
// or released while they are pending.
class Executable {
 public:
  // The binary must have its code.
  explicit Executable(std::shared_ptr<const Binary> binary);

  // Kernels are numbered as its entry points.
  const Reflection& reflection() const { return binary_->code->reflection; }

  size_t SizeOfGlobalVariables() const;

  // Call it when a launch is enqueued. If descriptors cannot reach the whole of each buffer, it
  // compiles the program again for addresses.
  void PrepareFor(size_t kernel, const runtime::Launch& launch);
  // Only the scheduler calls it, so one thread at a time.
  void Run(size_t kernel, runtime::Launch launch);

 private:
  struct Loaded {
    Loaded(std::shared_ptr<const Code> compiled,
           std::shared_ptr<runtime::ProgramMemory::Variables> variables);

    std::shared_ptr<const Code> code;
    std::unique_ptr<runtime::Program> program;
    runtime::ProgramMemory memory;
  };

  bool NeedsAddresses(size_t kernel, const runtime::Launch& launch) const;

  std::shared_ptr<const Binary> binary_;
  // Both forms of the program share them. A kernel that keeps pointers there uses addresses in
  // both.
  std::shared_ptr<runtime::ProgramMemory::Variables> variables_ =
      std::make_shared<runtime::ProgramMemory::Variables>();
  std::unique_ptr<Loaded> as_built_;  // Null if there are no kernels.
  std::mutex mutex_;                  // Guards making what follows.
  std::unique_ptr<Loaded> with_addresses_;
};

}  // namespace refract::icd
