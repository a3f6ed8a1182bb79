#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/scalar.h"
#include "refract/reflection.h"

namespace refract::host {

// Views memory of a reflected type as a flat sequence of scalars, in order of declaration and
// without padding. A type that reflection calls opaque is a sequence of bytes.
class Layout {
 public:
  struct Place {
    size_t offset = 0;
    ScalarType type = ScalarType::kU8;
  };

  struct Part;

  Layout(std::vector<DataType> types, uint32_t root);

  // The smallest size that holds the type, counting one element for a runtime-sized array.
  size_t MinimumSize() const { return SizeWithElements(1); }
  bool is_runtime_sized() const { return stride_ != 0; }
  // The number of scalars in one element of the runtime-sized array, or 0 if there is no such
  // array.
  size_t element_scalars() const { return element_scalars_; }
  // Whether the type consists of 8-bit integers, alone or in arrays and vectors.
  bool HoldsOnlyBytes() const;
  size_t SizeWithElements(size_t count) const;
  // Returns the size in bytes of `count` scalars. Throws a UsageError unless they exactly fill the
  // type, with a whole number of elements in its runtime-sized array.
  size_t SizeWithScalars(size_t count) const;
  // The number of scalars in `size` bytes. `size` must be at least MinimumSize().
  size_t ScalarsIn(size_t size) const;

  // Finds a scalar by its position in the sequence. Appends its name, such as "[2].color[1]", to
  // `path`.
  Place Locate(size_t position, std::string* path = nullptr) const;
  Scalar Load(std::span<const std::byte> bytes, size_t position) const;
  // Finds a member or an element by a path such as ".lights[2].color". Throws a UsageError.
  Part Find(std::string_view path) const;

 private:
  size_t CountScalars(uint32_t type);

  std::vector<DataType> types_;
  uint32_t root_;
  std::vector<size_t> scalar_counts_;  // Per type. A runtime-sized array counts as 0.
  // These describe the runtime-sized array that the type is or ends in, if any.
  size_t array_offset_ = 0;
  size_t stride_ = 0;
  size_t element_scalars_ = 0;
};

struct Layout::Part {
  Layout layout;
  size_t offset = 0;
};

// Adds the type of an array with no gaps between its elements, and returns its index. A count of 0
// makes the array runtime-sized.
uint32_t AddArrayType(std::vector<DataType>& types, uint32_t element, uint32_t count);

}  // namespace refract::host
