#pragma once

#include <memory>
#include <mutex>

#include "icd/binary.h"
#include "icd/compiler.h"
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

  // Call this when a launch is enqueued. It returns the variant that the launch needs, which is
  // `least` unless a buffer is too large for a descriptor. The first use of a variant compiles it.
  Variant PrepareFor(size_t kernel, const runtime::Launch& launch, Variant least);
  // Only the scheduler calls this, so two threads never run it at once.
  void Run(Variant variant, size_t kernel, runtime::Launch launch);

 private:
  struct Loaded {
    Loaded(std::shared_ptr<const Code> compiled,
           std::shared_ptr<runtime::ProgramMemory::Variables> variables);

    std::shared_ptr<const Code> code;
    std::unique_ptr<runtime::Program> program;
    runtime::ProgramMemory memory;
    LaunchHistory history;
  };

  std::unique_ptr<Loaded>& PlaceOf(Variant variant) {
    return variants_[variant.uses_addresses ? 1 : 0][variant.is_in_parts ? 1 : 0];
  }

  std::shared_ptr<const Binary> binary_;
  // The program-scope variables, which all variants of the program share. A kernel that
  // stores pointers in them uses device addresses in every variant.
  std::shared_ptr<runtime::ProgramMemory::Variables> variables_ =
      std::make_shared<runtime::ProgramMemory::Variables>();
  std::mutex mutex_;                        // Guards the creation of every variant but the first.
  std::unique_ptr<Loaded> variants_[2][2];  // The first is as built, and null with no kernels.
};

// The sub-group size to ask the device for, or 0 if there is no need to ask.
uint32_t SubgroupSizeToRequire(const Reflection& program, const EntryPoint& kernel);

}  // namespace refract::icd
