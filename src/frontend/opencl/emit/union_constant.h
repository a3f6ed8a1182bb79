#pragma once

#include "ir/module.h"

namespace refract::opencl {

// The constant of `type` that has the bytes of a known constant, followed by zeros. The IR's union
// constants give their first member, so this is how another member is set. Absent if the bytes
// cannot be kept: they fall on padding, or are those of an address.
ir::Value ReinterpretConstant(ir::Module& module, ir::TypeId type, ir::Value constant);

}  // namespace refract::opencl
