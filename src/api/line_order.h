#pragma once

#include <vector>

#include "refract/diagnostic.h"

namespace refract {

// WGSL's declarations are checked in the order of their dependencies, and its phases run one after
// another, but people read errors from the top of a file. Each note stays after the diagnostic that
// it explains. Files keep the order in which they first appear, and what has no place comes last.
void SortIntoLineOrder(std::vector<Diagnostic>& diagnostics);

}  // namespace refract
