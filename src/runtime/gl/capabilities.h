#pragma once

#include <string_view>

#include "runtime/gl/context.h"

namespace refract::runtime::gl {

DeviceInfo Describe(Context& context);

// Whether a shader of that GLSL version may use the extension. The context's own list would not
// tell, because it leaves out the extensions of ES.
bool HasExtension(Context& context, uint32_t version, std::string_view extension);

}  // namespace refract::runtime::gl
