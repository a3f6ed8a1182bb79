#include "backend/wgsl/spellings.h"

#include "backend/text/common_spellings.h"
#include "ir/op_table.h"

namespace refract::wgsl_writer {
namespace {

using enum ir::Op;
using namespace text::spellings;

constexpr std::span<const text::Spelling> kGroups[] = {kOperators, kMatrixOperators};

// The op table has the names of the builtins.
constexpr ir::OpTable<text::Spelling> kSymbols = Join<kGroups>({
    {kRem, "%"},
    {kDivTotal, "/"},
    {kRemTotal, "%"},
    {kAndThen, "&&"},
    {kOrElse, "||"},
    {kShlMasked, "<<"},
    {kShrMasked, ">>"},
});

}  // namespace

std::string_view SpellingOf(ir::Op op, const ir::Type& type) {
  if (type.of_bools() && op == kXor) return "!=";
  if (type.of_bools() && op == kNot) return "!";
  const std::string_view symbol = kSymbols[op].For(type);
  return symbol.empty() ? ir::Info(op).wgsl : symbol;
}

}  // namespace refract::wgsl_writer
