#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/device.h"
#include "runtime/metal_cpu/guarded_memory.h"
#include "runtime/metal_cpu/kernel_side/abi.h"
#include "runtime/metal_cpu/texture_unit.h"
#include "runtime/metal_cpu/translation.h"

namespace refract::runtime::metal_cpu {

// The memory of one launch. As on Metal, the host fills slots by the reflection, and the kernel
// takes them by its attributes; it is an error if the two disagree.
class Arguments {
 public:
  Arguments(const Kernel& kernel, const Reflection& reflection, const EntryPoint& entry_point,
            const Launch& launch);

  // A context with the slots filled in.
  const abi::Context& context() const { return context_; }
  std::vector<std::span<std::byte>> ThreadgroupMemory() const;

  // Each names the argument that was misused, if one was.
  std::optional<std::string> ExplainFault(uintptr_t address) const;
  std::optional<std::string> FindStrayWrite() const;

  // Copies what the kernel wrote to the buffers of the launch.
  void WriteBack() const;

 private:
  struct Region {
    Region(const KernelParameter& kernel_parameter, size_t size, size_t alignment = 1)
        : Region(kernel_parameter,
                 std::make_shared<GuardedMemory>(size, GuardedMemory::kWideGuard, alignment)) {}
    Region(const KernelParameter& kernel_parameter, std::shared_ptr<GuardedMemory> guarded)
        : parameter(kernel_parameter), memory(std::move(guarded)) {}

    const KernelParameter& parameter;
    std::shared_ptr<GuardedMemory> memory;
    // Where its contents go afterwards, if anywhere.
    BufferRange buffer;
    Texture* texture = nullptr;
  };

  void Add(const KernelParameter& parameter, const Argument& value, bool writable,
           size_t alignment);
  void AddInPlace(const KernelParameter& parameter, const BufferRange& range);
  Region& AddBuffer(const KernelParameter& parameter, size_t size, size_t alignment);

  std::deque<Region> regions_;
  std::deque<CpuTextureUnit> textures_;
  std::deque<__metal::SamplerState> samplers_;
  abi::Context context_{};
};

}  // namespace refract::runtime::metal_cpu
