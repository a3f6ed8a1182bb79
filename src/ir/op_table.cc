#include "ir/op_table.h"

#include <algorithm>

#include "base/word_index.h"

namespace refract::ir {
namespace {

constexpr auto kTable = [] {
  OpTable<OpInfo> table;
  for (const std::span<const OpInfo> group : kRowGroups) {
    for (const OpInfo& row : group) table.Add(row);
  }
  return table;
}();
static_assert(std::ranges::none_of(kTable.rows(),
                                   [](const OpInfo& row) { return row.name.empty(); }),
              "every op needs a row");
static_assert(std::ranges::none_of(kTable.rows(),
                                   [](const OpInfo& row) {
                                     return row.signature.arity > Lanes().operands.size() &&
                                            row.fold;
                                   }),
              "a fold takes at most two operands; give an op with more only an expand");

constexpr auto kNames = ColumnOf(kTable.rows(), &OpInfo::name);
constexpr auto kWgslNames = ColumnOf(kTable.rows(), &OpInfo::wgsl);

template <const auto& kWords>
std::optional<Op> FindAmong(std::string_view word) {
  static constexpr WordIndex kIndex(kWords);
  const std::optional<size_t> found = kIndex.Find(word);
  return found ? std::optional(kOpTable.rows()[*found].op) : std::nullopt;
}

}  // namespace

constexpr OpTable<OpInfo> kOpTable = kTable;

std::optional<Op> FindOp(std::string_view name) { return FindAmong<kNames>(name); }

std::optional<Op> FindWgslOp(std::string_view name) { return FindAmong<kWgslNames>(name); }

}  // namespace refract::ir
