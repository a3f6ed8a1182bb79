#pragma once

#include <cstdint>
#include <string>

namespace refract::spirv_reader {

// The specification's lists of enumerants that messages quote from.
enum class Kind : uint8_t {
  kOp,
  kBuiltIn,
  kDecoration,
  kExecutionModel,
  kExecutionMode,
  kStorageClass,
  kGLSLstd450,
};

// Returns a name such as "OpLoad" or "FragCoord", or the number if our headers have no name for it.
std::string Spell(Kind kind, uint32_t number);

}  // namespace refract::spirv_reader
