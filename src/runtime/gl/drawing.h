#pragma once

#include "runtime/gl/context.h"

namespace refract::runtime::gl {

void Draw(Context& context, const Drawing& drawing);

}  // namespace refract::runtime::gl
