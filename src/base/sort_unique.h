#pragma once

#include <algorithm>
#include <vector>

#include "base/sort.h"

namespace refract {

template <typename T>
void SortUnique(std::vector<T>& items) {
  Sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace refract
