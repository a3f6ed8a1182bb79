#pragma once

#include "ir/pass.h"

namespace refract {

ScalarType DescribeScalar(ir::TypeId scalar);

// Lists the arguments that the source asks of a host: a kernel's parameters in their order, or the
// resources that a shader uses in order of declaration. Later passes change types and drop uses, so
// this pass also records in Interface::declared how the source declared them.
//
//   Before:  func @k(%out: ptr<storage, u32>, %printf_buffer: ptr<storage, u32>)
//            entry compute @k {
//              %printf_buffer hidden printf_buffer
//            }
//
//   After:   entry compute @k {
//              %out
//              %printf_buffer hidden printf_buffer
//            }
void DescribeInterface(ir::Module& module, const Options& options);
inline constexpr ir::Pass kDescribeInterface = {.name = "describe_interface",
                                                .run = DescribeInterface,
                                                .needs_no = ir::kUnpruned | ir::kHiddenBuffers,
                                                .adds = ir::kDescribedInterface};

}  // namespace refract
