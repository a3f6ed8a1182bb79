#include "ir/op_table.h"

#include <algorithm>

#include "ir/ops/core_rows.h"
#include "ir/ops/invocation_rows.h"
#include "ir/ops/math_rows.h"

namespace refract::ir {
namespace {

constexpr auto kTable = [] {
  std::array<OpInfo, kOpCount> table{};
  const auto add = [&](const auto& rows) {
    for (const OpInfo& row : rows) table[static_cast<size_t>(row.op)] = row;
  };
  add(rows::kCoreRows);
  add(rows::kMathRows);
  add(rows::kInvocationRows);
  return table;
}();
static_assert(std::ranges::none_of(kTable, [](const OpInfo& row) { return row.name.empty(); }),
              "every op needs a row");

constexpr auto kOpsByName = [] {
  std::array<Op, kOpCount> ops{};
  std::ranges::transform(kTable, ops.begin(), &OpInfo::op);
  std::ranges::sort(ops, {}, [](Op op) { return kTable[static_cast<size_t>(op)].name; });
  return ops;
}();

}  // namespace

const OpInfo& Info(Op op) { return kTable[static_cast<size_t>(op)]; }

std::optional<Op> FindOp(std::string_view name) {
  const auto* const found =
      std::ranges::lower_bound(kOpsByName, name, {}, [](Op op) { return Info(op).name; });
  if (found == kOpsByName.end() || Info(*found).name != name) return std::nullopt;
  return *found;
}

std::string_view Spell(const TextSpelling& spelling, const Type& type) {
  return type.of_integers() || type.of_bools() ? spelling.integers : spelling.floats;
}

SpirvInstruction Spell(const SpirvSpelling& spelling, const Type& type) {
  switch (type.scalar_kind) {
    case TypeKind::kSigned:
      return spelling.signed_integers;
    case TypeKind::kUnsigned:
      return spelling.unsigned_integers;
    case TypeKind::kBool:
      return spelling.bools;
    default:
      return spelling.floats;
  }
}

}  // namespace refract::ir
