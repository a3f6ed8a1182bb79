// WebGPU's vertex formats, and the code that turns their words into numbers.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "ir/builder.h"

namespace refract::passes {

struct VertexFormat {
  enum class Encoding : uint8_t { kUint, kSint, kUnorm, kSnorm, kFloat };

  uint32_t size() const { return bits == 10 ? 4 : lanes * bits / 8; }
  // What the shader sees in a lane: u32, i32 or f32.
  ir::TypeId scalar() const;

  std::string_view name;
  Encoding encoding;
  uint32_t bits;  // Of each lane. With 10, there are three such lanes and one of 2 bits.
  uint32_t lanes;
  bool is_bgra = false;
};

// Returns null if WebGPU has no format of that name.
const VertexFormat* FindVertexFormat(std::string_view name);

// Returns the attribute's lanes, each of the format's scalar type. The attribute starts
// `first_byte` bytes into the first of the words, which are u32s.
ir::ValueList DecodeAttribute(ir::Builder& builder, const VertexFormat& format,
                              std::span<const ir::Value> words, uint32_t first_byte);

}  // namespace refract::passes
