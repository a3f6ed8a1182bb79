// A row of a table that says which op a builtin function is.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "ir/op.h"

namespace refract::opencl {

struct NamedOp {
  std::string_view name;
  ir::Op op;
};

inline std::optional<ir::Op> FindNamedOp(std::span<const NamedOp> rows, std::string_view name) {
  const auto row = std::ranges::find(rows, name, &NamedOp::name);
  return row == rows.end() ? std::nullopt : std::optional(row->op);
}

}  // namespace refract::opencl
