#include "ir/op_table.h"

#include <algorithm>

#include "base/word_index.h"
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

constexpr auto kNames = ColumnOf(kTable, &OpInfo::name);
constexpr auto kWgslNames = ColumnOf(kTable, &OpInfo::wgsl);

template <const auto& kWords>
std::optional<Op> FindAmong(std::string_view word) {
  static constexpr WordIndex kIndex(kWords);
  const std::optional<size_t> found = kIndex.Find(word);
  return found ? std::optional(static_cast<Op>(*found)) : std::nullopt;
}

}  // namespace

constexpr std::array<OpInfo, kOpCount> kOpTable = kTable;

std::optional<Op> FindOp(std::string_view name) { return FindAmong<kNames>(name); }

std::optional<Op> FindWgslOp(std::string_view name) { return FindAmong<kWgslNames>(name); }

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
