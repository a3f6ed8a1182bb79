// Puts a function's arguments in the slots that reflection names.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/device.h"
#include "runtime/metal/context.h"
#include "runtime/slots.h"

namespace refract::runtime::metal {

class Bindings {
 public:
  // Throws Unsupported if the device cannot use an argument as the entry point does.
  Bindings(Context& context, const EntryPoint& entry_point, const Launch& launch);

  // The bytes that the [[threadgroup]] arguments take.
  size_t threadgroup_memory() const { return threadgroup_memory_; }
  bool UsesBufferSlot(size_t index) const;

  void Encode(const Batch& batch, mtl::ComputeCommandEncoder* encoder) const;
  // Fills the tables of the entry point's own stage.
  void Encode(const Batch& batch, mtl::RenderCommandEncoder* encoder) const;

 private:
  template <typename Encoder>
  struct Setters;
  template <typename Encoder>
  void EncodeWith(const Batch& batch, Encoder* encoder, const Setters<Encoder>& set) const;

  Context& context_;
  Stage stage_;
  std::vector<FilledSlot> slots_;
  size_t threadgroup_memory_ = 0;
};

}  // namespace refract::runtime::metal
