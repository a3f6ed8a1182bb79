// The reductions and scans that work-groups and sub-groups have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/builder.h"

namespace refract::opencl_library {

struct Fold {
  // Whose values contribute to a work-item's result.
  enum class Extent : uint8_t { kAll, kInclusive, kExclusive };

  // Reads the end of a builtin's name, such as "reduce_add" or "scan_exclusive_logical_or".
  static std::optional<Fold> Named(std::string_view name);

  ir::Op combine;
  Extent extent = Extent::kAll;
  bool is_logical = false;  // Every value other than 0 counts as 1.
};

// Combines, in order, the values that contribute to the result of work-item `self`.
class Accumulator {
 public:
  Accumulator(ir::Builder& builder, const Fold& fold, ir::TypeId type, ir::Value self);

  // Offers the value of work-item `item`. If the bool `is_present` is given and false, there is no
  // such work-item.
  void Offer(ir::Value item, ir::Value value, ir::Value is_present = {});
  ir::Value Total() { return builder_.Load(total_); }

 private:
  ir::Builder& builder_;
  Fold fold_;
  ir::Value self_;
  ir::Value total_;
};

}  // namespace refract::opencl_library
