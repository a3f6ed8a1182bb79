#include "backend/text/passes/outline_expansions.h"

#include <string>

#include "backend/text/passes/polyfills.h"
#include "ir/composites.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"
#include "ir/text/text.h"
#include "ir/typing.h"

namespace refract::text {
namespace {

using enum ir::Op;

// These expand to little or nothing on unsigned integers.
constexpr ir::OpSet kLongIfSigned = {kDivTotal, kRemTotal, kRem, kAbs};
// The ops whose expansions are long, or use an operand more than once.
constexpr ir::OpSet kLong =
    kLongIfSigned | ir::OpsIn(ir::Category::kBits, ir::Category::kMatrix, ir::Category::kPacking) |
    ir::OpSet{kConvertClamped, kSign,    kFract,  kMix, kSmoothStep, kDot,
              kFaceForward,    kReflect, kRefract};

bool NeedsHelper(ir::Builder& builder, ir::InstId inst, passes::IsNative is_native) {
  const ir::Function& function = builder.function();
  const ir::Type type = builder.types()[SpellingType(builder.module(), function, inst)];
  ir::Op op = function.op(inst);
  if (kLongIfSigned.Has(op) && !type.of_signed()) return false;
  const auto is_positive = [&](ir::Value lane) { return builder.module().IntegerOf(lane) > 0; };
  if ((op == kDivTotal || op == kRemTotal) &&
      AllLanes(builder.module(), function.operand(inst, 1), is_positive)) {
    op = op == kDivTotal ? kDiv : kRem;  // It gets no guard.
  }
  return Info(op).expand != nullptr && !is_native(op, type);
}

}  // namespace

void OutlineExpansions(ir::Module& module, passes::IsNative is_native) {
  Polyfills polyfills;
  ir::ForEach(module, kLong, [&](ir::Builder& builder, ir::InstId inst) {
    if (!NeedsHelper(builder, inst, is_native)) return;
    const ir::Inst record = builder.function()[inst];
    // Helpers with one stem and the same operand types are shared, so the stem must tell ops and
    // results apart.
    std::string stem(Info(record.op).name);
    if (record.op == kDivTotal) stem = "div";
    if (record.op == kRemTotal) stem = "rem";
    if (record.op == kRem) stem = "unguarded_rem";
    if (record.op == kConvertClamped) stem = TypeInName(module, record.type) + "_from";
    polyfills.Replace(builder, inst, stem, {"x", "y", "z", "w"},
                      [&](ir::Builder& body, ir::Values parameters) {
                        return body.Emit(record.op, record.type, parameters);
                      });
  });
}

}  // namespace refract::text
