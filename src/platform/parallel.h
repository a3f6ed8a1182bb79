#pragma once

#include <cstddef>
#include <functional>

namespace refract::platform {

// Calls `work` with every index below `count`, on up to `jobs` threads; 0 means one for each core.
// The first exception stops new calls, and is thrown again here.
void ParallelFor(size_t count, unsigned jobs, const std::function<void(size_t)>& work);

}  // namespace refract::platform
