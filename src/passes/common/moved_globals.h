#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "base/id.h"
#include "ir/builder.h"
#include "ir/module.h"

namespace refract::passes {

// OpenCL aligns every buffer and sub-buffer to this, and no host promises more.
inline constexpr uint32_t kBufferAlignment = 128;

// Emits the first address at or after `bytes` that is a multiple of `alignment`. This is how we
// give a variable more alignment than the memory that holds it has.
ir::Value AlignUp(ir::Builder& builder, ir::Value bytes, uint32_t alignment);

// The address of a global is a constant until a pass moves that global into a buffer. This replaces
// the constants that hold such addresses with code that computes them.
class MovedGlobals {
 public:
  // Emits a pointer to the global's new location.
  using Locate = std::function<ir::Value(ir::Builder&, ir::GlobalId)>;

  MovedGlobals(ir::Module& module, std::span<const ir::GlobalId> globals, Locate locate);

  // Whether the value is one of the globals, or a constant that holds the address of one.
  bool Mentions(ir::Value value);
  // Emits code that computes such a value at run time. Any other value is returned unchanged.
  ir::Value Compute(ir::Builder& builder, ir::Value value);
  // Applies Compute to every operand in the module, and removes the globals. Initializers are left
  // unchanged.
  void ReplaceUses();

 private:
  ir::Value ComputeComposite(ir::Builder& builder, ir::ConstantId id);

  ir::Module& module_;
  Locate locate_;
  IdMap<ir::GlobalId, bool> is_moved_;
  IdMap<ir::ConstantId, std::optional<bool>> mentions_;
};

}  // namespace refract::passes
