// Gives MSL's function constants their values, as Metal does when it specializes a function.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "refract/reflection.h"
#include "runtime/metal_cpu/text_editor.h"

namespace refract::runtime::metal_cpu {

// A declaration of the form `constant TYPE NAME [[function_constant(INDEX)]];`.
struct FunctionConstant {
  std::string_view type;
  std::string_view name;
  uint32_t index = 0;
  size_t attribute = 0;  // The position of its first bracket.
};

std::vector<FunctionConstant> ReadFunctionConstants(const TextEditor& text);

// Returns the text with each function constant as a plain one, and with the same lines. A constant
// is defined if a kept override has its index and a value.
std::string SetFunctionConstants(std::string_view msl, std::span<const Override> overrides);

}  // namespace refract::runtime::metal_cpu
