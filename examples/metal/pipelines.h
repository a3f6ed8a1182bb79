// Runs compiled MSL on Metal, knowing nothing of it but its reflection. This is the part to copy
// into an engine. To keep it short, it fills only the hidden arguments that WGSL needs, and takes
// no argument buffers.
#pragma once

#include <refract/compiler.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "device.h"

// A buffer, a texture or a sampler; or else the bytes of a value.
struct Argument {
  Id object = nullptr;
  std::span<const std::byte> bytes;
};

// The keys are the names in the source. Each vertex input takes its own buffer of packed values.
using Arguments = std::map<std::string, Argument>;

// Dispatch and Draw record commands in Device::commands. Every failure throws std::runtime_error.
class Pipelines {
 public:
  Pipelines(Device& device, const refract::Result& compiled);

  void Dispatch(const std::string& kernel, const Arguments& arguments, Triple workgroups) const;
  // Draws triangles. `frames` has a texture for each location that the fragment stage writes.
  void Draw(const std::string& vertex, const std::string& fragment, const Arguments& arguments,
            uint32_t vertex_count, const std::map<uint32_t, Id>& frames) const;

 private:
  const refract::EntryPoint& Find(const std::string& name) const;
  Owned NewFunction(const refract::EntryPoint& entry_point) const;
  Owned NewRenderPipeline(const refract::EntryPoint& vertex,
                          const refract::EntryPoint& fragment) const;

  Device& device_;
  refract::Reflection reflection_;
  Owned library_;
};
