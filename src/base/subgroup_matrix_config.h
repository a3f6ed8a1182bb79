#pragma once

#include "refract/reflection.h"

namespace refract {

// Whether a whole configuration meets a need, which may be that of one matrix alone.
constexpr bool Covers(const SubgroupMatrixConfig& whole, const SubgroupMatrixConfig& need) {
  return (need.m == 0 || need.m == whole.m) && (need.n == 0 || need.n == whole.n) &&
         (need.k == 0 || (need.k == whole.k && need.component_type == whole.component_type)) &&
         (need.m == 0 || need.n == 0 || need.result_type == whole.result_type);
}

}  // namespace refract
