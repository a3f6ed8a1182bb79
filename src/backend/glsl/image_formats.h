#pragma once

#include <string_view>

#include "ir/texture.h"

namespace refract::glsl {

// The format of a storage texture.
struct ImageFormat {
  std::string_view wgsl, glsl;
  bool is_in_es = false;  // ES 3.10 has it without an extension.
};

const ImageFormat& ImageFormatOf(ir::TexelFormatId format);

}  // namespace refract::glsl
