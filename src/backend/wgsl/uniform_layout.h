#pragma once

#include "ir/type.h"

namespace refract::wgsl_writer {

// Whether uniform memory can hold the type only with the language extension
// uniform_buffer_standard_layout.
bool NeedsStandardLayout(const ir::Types& types, ir::TypeId id);

}  // namespace refract::wgsl_writer
