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
#include "runtime/metal_cpu/signature.h"
#include "runtime/metal_cpu/texture_unit.h"

namespace refract::runtime::metal_cpu {

// The memory of one launch. As on Metal, the host fills slots by the reflection, and the function
// takes them by its attributes; it is an error if the two disagree.
class Arguments {
 public:
  Arguments(const Function& function, const Reflection& reflection, const EntryPoint& entry_point,
            const Launch& launch);

  // A context with the slots filled in.
  const abi::Context& context() const { return context_; }
  std::vector<std::span<std::byte>> ThreadgroupMemory() const;
  std::vector<std::span<std::byte>> WritableMemory() const;  // Of buffers and textures.

  // Each names the argument that was misused, if one was.
  std::optional<std::string> ExplainFault(uintptr_t address) const;
  std::optional<std::string> FindStrayWrite() const;

  // Copies what the function wrote to the buffers of the launch.
  void WriteBack() const;

 private:
  struct Region {
    Region(const Parameter& bound_parameter, size_t size, size_t alignment = 1)
        : Region(bound_parameter,
                 std::make_shared<GuardedMemory>(size, GuardedMemory::kWideGuard, alignment)) {}
    Region(const Parameter& bound_parameter, std::shared_ptr<GuardedMemory> guarded)
        : parameter(bound_parameter), memory(std::move(guarded)) {}

    const Parameter& parameter;
    std::shared_ptr<GuardedMemory> memory;
    // Where its contents go afterwards, if anywhere.
    BufferRange buffer;
    Texture* texture = nullptr;
    bool in_place = false;  // It is the buffer itself, and not a copy.
  };

  void Add(const Parameter& parameter, const Argument& value, bool writable, size_t alignment);
  void AddInPlace(const Parameter& parameter, const BufferRange& range);
  Region& AddBuffer(const Parameter& parameter, size_t size, size_t alignment);

  std::deque<Region> regions_;
  std::deque<CpuTextureUnit> textures_;
  std::deque<__metal::SamplerState> samplers_;
  abi::Context context_{};
};

}  // namespace refract::runtime::metal_cpu
