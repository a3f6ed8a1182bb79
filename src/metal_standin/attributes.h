// The table of Metal's attributes, and of where each is allowed (MSL specification, sections 5.1,
// 5.2 and 5.4).
#pragma once

#include <cstdint>
#include <string_view>

namespace refract::metal {

// The places where an attribute can appear, as bit flags.
enum Places : uint16_t {
  kVertexFunction = 1 << 0,
  kFragmentFunction = 1 << 1,
  kKernelFunction = 1 << 2,
  kVertexInput = 1 << 3,
  kFragmentInput = 1 << 4,
  kKernelInput = 1 << 5,
  kFetchedInput = 1 << 6,       // In the [[stage_in]] struct of a vertex function or a kernel.
  kInterpolatedInput = 1 << 7,  // In the [[stage_in]] struct of a fragment function.
  kVertexOutput = 1 << 8,
  kFragmentOutput = 1 << 9,
};

struct Attribute {
  enum class Role : uint8_t {
    kModifier,
    kInterpolation,
    kBuiltin,
    kGridBuiltin,  // A kernel's grid builtins must all have the same number of components.
    kSlot,
  };
  enum class Argument : uint8_t { kNone, kNumber, kWord };

  std::string_view name;
  Role role = Role::kModifier;
  uint16_t places = 0;
  std::string_view types;  // The allowed types, as in "ushort, uint". Empty if not checked here.
  Argument argument = Argument::kNone;
  uint32_t slot_count = 0;
};

const Attribute* FindAttribute(std::string_view name);

}  // namespace refract::metal
