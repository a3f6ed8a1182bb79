// NumPy's .npy files, in versions 1 to 3.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/scalar.h"

namespace refract::host {

bool HasNumpySignature(std::string_view file);

// An array of numbers, indexed in C order even if the file is in Fortran order. A complex number
// counts as two floats.
class NumpyArray {
 public:
  // Throws a UsageError.
  explicit NumpyArray(std::string file);

  size_t size() const { return size_; }
  // The length of the last axis, or 1 for an array of fewer than two axes.
  size_t row_length() const { return shape_.size() < 2 ? 1 : shape_.back() * parts_; }
  Scalar operator[](size_t position) const;

 private:
  void ReadType(std::string_view text);
  void ReadShape(std::string_view text);

  std::string data_;
  ScalarType type_ = ScalarType::kU8;
  size_t parts_ = 1;  // Scalars per number: 2 if complex.
  bool is_big_endian_ = false;
  bool is_fortran_order_ = false;
  std::vector<size_t> shape_;
  size_t size_ = 0;
};

// Returns a version 1 .npy file that holds `data`, which must be little-endian and in C order.
std::string EncodeNumpyArray(ScalarType type, std::span<const size_t> shape, std::string_view data);

}  // namespace refract::host
