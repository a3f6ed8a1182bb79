#pragma once

#include <cstddef>
#include <functional>

namespace refract::platform {

// Calls `work` with every index below `count`, on up to `jobs` threads; 0 means one thread per
// core. The first exception stops further calls, and is rethrown to the caller.
void ParallelFor(size_t count, unsigned jobs, const std::function<void(size_t)>& work);

}  // namespace refract::platform
