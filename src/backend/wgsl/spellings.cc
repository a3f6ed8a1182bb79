#include "backend/wgsl/spellings.h"

#include "backend/text/spelling.h"
#include "ir/op_table.h"

namespace refract::wgsl_writer {
namespace {

using enum ir::Op;

// The op table has the names of the builtins.
constexpr ir::OpTable<text::Spelling> kOperators = {
    {kAdd, "+"},
    {kSub, "-"},
    {kMul, "*"},
    {kNeg, "-"},
    {kAddNoWrap, "+"},
    {kSubNoWrap, "-"},
    {kMulNoWrap, "*"},
    {kNegNoWrap, "-"},
    {kDiv, "/"},
    {kRem, "%"},
    {kDivTotal, "/"},
    {kRemTotal, "%"},
    {kAnd, "&"},
    {kOr, "|"},
    {kXor, "^"},
    {kNot, "~"},
    {kAndThen, "&&"},
    {kOrElse, "||"},
    {kShl, "<<"},
    {kShr, ">>"},
    {kShlMasked, "<<"},
    {kShrMasked, ">>"},
    {kEq, "=="},
    {kNe, "!="},
    {kLt, "<"},
    {kLe, "<="},
    {kGt, ">"},
    {kGe, ">="},
    {kMatrixAdd, "+"},
    {kMatrixSub, "-"},
    {kMatrixScale, "*"},
    {kMatrixTimesVector, "*"},
    {kVectorTimesMatrix, "*"},
    {kMatrixTimesMatrix, "*"},
};

}  // namespace

std::string_view SpellingOf(ir::Op op, const ir::Type& type) {
  if (type.of_bools() && op == kXor) return "!=";
  if (type.of_bools() && op == kNot) return "!";
  const std::string_view symbol = kOperators[op].For(type);
  return symbol.empty() ? ir::Info(op).wgsl : symbol;
}

}  // namespace refract::wgsl_writer
