// The calls of coarse-grained shared virtual memory. shared_allocation.h says how it is shared.
#pragma once

#include <cstddef>
#include <memory>

#include "icd/context.h"
#include "icd/shared_allocation.h"

namespace refract::icd {

// Fails with CL_INVALID_OPERATION unless the device has shared virtual memory.
void RequireSharedMemory();

// Returns the context's allocation that holds `size` bytes from `pointer` on, or null.
std::shared_ptr<SharedAllocation> FindAllocation(const Context& context, const void* pointer,
                                                 size_t size);
// The same, but fails with `code` if there is none.
std::shared_ptr<SharedAllocation> RequireAllocation(const Context& context, const void* pointer,
                                                    size_t size, cl_int code);

}  // namespace refract::icd
