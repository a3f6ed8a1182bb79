#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "host/scalar.h"
#include "refract/reflection.h"

namespace refract::host {

// Sees memory of a reflected type as a row of scalars, in order of declaration and without padding.
// What reflection calls opaque is a row of bytes.
class Layout {
 public:
  struct Place {
    size_t offset = 0;
    ScalarType type = ScalarType::kU8;
  };

  Layout(std::vector<DataType> types, uint32_t root);

  // The least that holds the type, with one element in a runtime-sized array.
  size_t MinimumSize() const { return SizeWithElements(1); }
  bool is_runtime_sized() const { return stride_ != 0; }
  // The scalars in one element of the runtime-sized array; 0 if there is none.
  size_t element_scalars() const { return element_scalars_; }
  // Whether it is 8-bit integers, alone or in arrays and vectors.
  bool HoldsOnlyBytes() const;
  size_t SizeWithElements(size_t count) const;
  // Throws a UsageError unless that many scalars fill the type, and whole elements of its array.
  size_t SizeWithScalars(size_t count) const;
  // The number of scalars in `size` bytes, which are at least the minimum.
  size_t ScalarsIn(size_t size) const;

  // Finds a scalar by its position in the row. `path` gets its name, such as "[2].color[1]".
  Place Locate(size_t position, std::string* path = nullptr) const;
  Scalar Load(std::span<const std::byte> bytes, size_t position) const;

 private:
  size_t CountScalars(uint32_t type);

  std::vector<DataType> types_;
  uint32_t root_;
  std::vector<size_t> scalar_counts_;  // Of each type. A runtime-sized array counts for none.
  // Of the runtime-sized array that the type is or ends in, if any:
  size_t array_offset_ = 0;
  size_t stride_ = 0;
  size_t element_scalars_ = 0;
};

// Adds an array with no gaps between its elements, and gives its index. A count of 0 leaves it
// open.
uint32_t AddArrayType(std::vector<DataType>& types, uint32_t element, uint32_t count);

}  // namespace refract::host
