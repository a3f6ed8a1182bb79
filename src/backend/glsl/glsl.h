// This folder writes GLSL for OpenGL ES, WebGL 2 and desktop OpenGL. Start at the list of passes in
// glsl.cc, and then read dialect.h. docs/glsl-output.md says what a host must do.
#pragma once

#include "backend/common/back_end.h"

namespace refract::glsl {

extern const BackEnd kBackEnd;

}  // namespace refract::glsl
