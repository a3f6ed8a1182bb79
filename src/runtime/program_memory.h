// The memory that a program keeps between launches: its constant tables and program-scope
// variables.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

#include "refract/reflection.h"
#include "runtime/device.h"

namespace refract::runtime {

// Each result of a compile has one of these. It allocates nothing until a launch needs memory, and
// any thread may call it.
class ProgramMemory {
 public:
  // Kernels of one program that were compiled apart, with the same options, must share these.
  struct Variables {
    std::mutex mutex;
    std::unique_ptr<Buffer> buffer;
  };

  // The reflection must outlive this.
  ProgramMemory(Device& device, const Reflection& reflection,
                std::shared_ptr<Variables> variables = std::make_shared<Variables>())
      : device_(device), reflection_(reflection), variables_(std::move(variables)) {}

  // Adds this memory to a launch that is otherwise complete. It may first dispatch the kernel to
  // initialize the memory.
  void Prepare(Program& program, size_t entry_point, Launch& launch);

 private:
  std::unique_ptr<Buffer> CreateVariables(size_t size, Program& program, size_t entry_point,
                                          Launch launch);

  Device& device_;
  const Reflection& reflection_;
  std::shared_ptr<Variables> variables_;
  std::mutex constants_mutex_;
  std::unique_ptr<Buffer> constants_;
};

}  // namespace refract::runtime
