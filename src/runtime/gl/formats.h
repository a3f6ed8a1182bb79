#pragma once

#include <optional>

#include "runtime/gl/api.h"
#include "runtime/texture.h"

namespace refract::runtime::gl {

struct Format {
  GLenum internal = 0;
  // These two describe the host's texels.
  GLenum channels = 0;
  GLenum type = 0;
};

std::optional<Format> FindFormat(const TexelFormat& format);

// OpenGL's name for an integer or a float of up to 32 bits.
GLenum TypeOf(ScalarType scalar);

}  // namespace refract::runtime::gl
