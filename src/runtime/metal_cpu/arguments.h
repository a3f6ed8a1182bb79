#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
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

  // Each of these names the argument that the function misused, if there is one.
  std::optional<std::string> ExplainFault(uintptr_t address) const;
  std::optional<std::string> FindStrayWrite() const;

  // Copies what the function wrote to the buffers of the launch.
  void WriteBack() const;

 private:
  // How a function uses an argument.
  struct Use {
    std::string name;  // For messages.
    bool writable = false;
    bool in_place = false;
    size_t alignment = 1;
  };

  struct Region {
    std::string name;
    std::shared_ptr<GuardedMemory> memory;
    // The place to which the contents are copied back after the launch, if any.
    BufferRange buffer;
    Texture* texture = nullptr;
    const CpuTextureUnit* unit = nullptr;
    bool in_place = false;  // It is the buffer itself, and not a copy.
    bool is_threadgroup_memory = false;
  };

  void Bind(uint32_t slot, const Argument& value, const Use& use);
  // Returns the bytes that represent the argument inside a block.
  Bytes HandleOf(const Argument& value, const Use& use);

  // Each of these returns the object that the MSL function will use.
  std::span<std::byte> AddBuffer(const BufferRange& range, const Use& use);
  const __metal::TextureUnit* AddTexture(Texture& texture, const Use& use);
  Region& AddRegion(size_t size, const Use& use);

  std::deque<Region> regions_;
  std::deque<CpuTextureUnit> textures_;
  std::deque<__metal::SamplerState> samplers_;
  unsigned writable_textures_ = 0;
  abi::Context context_{};
};

}  // namespace refract::runtime::metal_cpu
