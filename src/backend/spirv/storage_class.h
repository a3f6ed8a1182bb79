// How the IR's address spaces map to Vulkan's.
#pragma once

#include <spirv/unified1/spirv.hpp>

#include "base/error.h"
#include "ir/type.h"

namespace refract::spirv {

// Whether the host sees this memory, so that types in it must state their offsets and strides.
constexpr bool HasExplicitLayout(ir::Space space) {
  return space == ir::Space::kStorage || space == ir::Space::kUniform ||
         space == ir::Space::kImmediate || space == ir::Space::kDevice;
}

inline spv::StorageClass StorageClassOf(ir::Space space) {
  switch (space) {
    case ir::Space::kFunction:
      return spv::StorageClassFunction;
    case ir::Space::kPrivate:
    case ir::Space::kConstant:
      return spv::StorageClassPrivate;
    case ir::Space::kWorkgroup:
      return spv::StorageClassWorkgroup;
    case ir::Space::kStorage:
      return spv::StorageClassStorageBuffer;
    case ir::Space::kUniform:
      return spv::StorageClassUniform;
    case ir::Space::kImmediate:
      return spv::StorageClassPushConstant;
    case ir::Space::kHandle:
      return spv::StorageClassUniformConstant;
    case ir::Space::kInput:
      return spv::StorageClassInput;
    case ir::Space::kOutput:
      return spv::StorageClassOutput;
    case ir::Space::kDevice:
      return spv::StorageClassPhysicalStorageBuffer;
    case ir::Space::kGeneric:
      break;
  }
  InternalError("a generic pointer reached the SPIR-V writer");
}

}  // namespace refract::spirv
