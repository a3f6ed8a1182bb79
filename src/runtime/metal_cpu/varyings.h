// What the vertex stage and the fragment stage both do with their inputs and outputs.
#pragma once

#include <cstdint>
#include <string>

#include "base/concat.h"
#include "metal_standin/include/detail/texture_unit.h"
#include "runtime/device.h"
#include "runtime/metal_cpu/signature.h"

namespace refract::runtime::metal_cpu {

inline abi::Value ToValue(uint32_t number) { return {{static_cast<double>(number)}}; }

inline abi::Value ToValue(const __metal::Color& color) {
  const auto& [red, green, blue, alpha] = color.channels;
  return {{red, green, blue, alpha}};
}

inline __metal::Color ToColor(const abi::Value& value) {
  return {{value.lanes[0], value.lanes[1], value.lanes[2], value.lanes[3]}};
}

// Whether both hold floats, both hold signed integers, or both hold unsigned ones.
inline bool Suits(abi::ValueType type, const TexelFormat& format) {
  using Kind = abi::ValueType::Kind;
  return type.kind == (format.encoding == TexelFormat::Encoding::kSint   ? Kind::kSigned
                       : format.encoding == TexelFormat::Encoding::kUint ? Kind::kUnsigned
                                                                         : Kind::kFloat);
}

[[noreturn]] inline void RefuseVarying(const Function& function, const Varying& varying) {
  const std::string which = Concat('\'', varying.name, "' of '", function.name, '\'');
  if (varying.Meaning().empty()) throw DriverError(Concat(which, " needs an attribute"));
  throw Unsupported(Concat("metal-cpu has no [[", varying.Meaning(), "]] for ", which));
}

}  // namespace refract::runtime::metal_cpu
