// Loads and stores, also where memory has another type than its values have. See layouts.h.
#pragma once

#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {

struct Place {
  Value pointer;
  const Layout* layout = nullptr;  // Null if the pointee is the type of the values.
  // If set, the place is this column of the row-major matrix that `pointer` leads to.
  Value column;
  bool is_volatile = false;
};

inline const Layout* UnlessPlain(const Layout* layout) {
  return layout != nullptr && !layout->is_plain ? layout : nullptr;
}

// For a struct, the index must be a constant that is in range.
Place PartOf(Translator& t, const Place& place, Value index);

// `type`, or the value's type, must be that of the values in the place.
Value LoadFrom(Translator& t, const Place& place, TypeId type);
void StoreTo(Translator& t, const Place& place, Value value);

}  // namespace refract::spirv_reader
