#pragma once

#include "runtime/gl/context.h"

namespace refract::runtime::gl {

// Sets all of the state that a draw's DrawState decides, for frames of that size. Use it only
// within Context::Use.
void SetState(const Context& context, const Drawing& drawing, const Extent& size);

void SetEnabled(const Api& api, GLenum capability, bool is_enabled);

}  // namespace refract::runtime::gl
