#include "backend/wgsl/dialect.h"
#include "backend/wgsl/spellings.h"
#include "ir/subgroup_matrix.h"

namespace refract::wgsl_writer {
namespace {

using text::Precedence;

// WGSL gives these no order of precedence among other operators.
constexpr ir::OpSet kUnordered = ir::kShiftOps | ir::OpSet{Op::kAnd, Op::kOr, Op::kXor};

std::string_view BarrierFor(Flags memory) {
  if (Has(memory, Flags::kStorageMemory)) return "storageBarrier()";
  return Has(memory, Flags::kTextureMemory) ? "textureBarrier()" : "workgroupBarrier()";
}

}  // namespace

std::string_view Dialect::Spelling(Op op, const ir::Type& type) const {
  return SpellingOf(op, type);
}

std::string Dialect::BitcastFunction(TypeId to) { return Concat("bitcast<", NameOf(to), '>'); }

// Prints the ops that have a form of their own, in functions and in override-expressions alike.
bool Dialect::PrintOwnForm(Op op, TypeId type, Values operands) {
  switch (op) {
    case Op::kBitcast:
      // Between integers of one width a conversion keeps the bits too, and it is easier to read.
      if (!types()[type].of_integers() || !TypeInfo(operands[0]).of_integers()) {
        Put(BitcastFunction(type), '(', operands, ')');
        return true;
      }
      [[fallthrough]];
    case Op::kConvert:
    case Op::kConvertClamped:
      Put(type, '(', operands, ')');
      return true;
    case Op::kConstruct:
      // A literal without a suffix suits the padding, whatever its type.
      Put(type, '(', StartsWithPadding(type) && !operands.empty() ? "0, " : "", operands, ')');
      return true;
    case Op::kSelect:
      Put("select(", operands[2], ", ", operands[1], ", ", operands[0], ')');
      return true;
    case Op::kFrexpFraction:
    case Op::kFrexpExponent:
      Put("frexp(", operands, op == Op::kFrexpFraction ? ").fract" : ").exp");
      return true;
    default:
      return false;
  }
}

// WGSL reads the arguments in `f(a < b, c > d)` as the template list of `a`.
bool Dialect::CouldEndTemplateList(Op op) const {
  constexpr ir::OpSet kStartLikeAnEnd = {Op::kGt, Op::kGe, Op::kShr, Op::kShrMasked};
  const text::Lines& out = context_.out;
  return kStartLikeAnEnd.Has(op) && out.text.ends_with(", ") &&
         out.text.find(" < ", out.line_start) != std::string::npos;
}

// If the value is a call to one of WGSL's own functions, returns the text of that call.
std::string_view Dialect::IntrinsicOf(Value value) const {
  if (!function().Is(value, Op::kCall)) return {};
  return module().names[module()[operand(value.inst(), 0).function()].intrinsic];
}

void Dialect::PrintSubgroupMatrixOperation(InstId inst) {
  const Op op = function().op(inst);
  const TypeId type = TypeOf(inst);
  const ValueList operands = function().operands(inst);
  if (op == Op::kSubgroupMatrixFill) return Put(type, '(', operands, ')');
  Put(ir::Info(op).wgsl);
  if (op == Op::kSubgroupMatrixMultiply) Put('<', ComponentName(type), '>');
  if (!ir::kMatrixTransfers.Has(op)) return Put('(', operands, ')');
  const bool stores = op == Op::kSubgroupMatrixStore;
  stores ? Put('<') : Put('<', type, ", ");
  Put(module().IsZero(operands[ir::kMatrixByColumns]) ? "row_major" : "col_major", ">(",
      operands[ir::kMatrixArray], ", ", operands[ir::kMatrixOffset], ", ");
  if (stores) Put(operands[ir::kStoredMatrix], ", ");
  Put(operands[ir::kMatrixStride], ')');
}

void Dialect::PrintOperation(InstId inst, Precedence context) {
  const ir::Inst record = function()[inst];
  const Op op = record.op;
  // A `let` does not name its type, which may still need an extension or be one that WGSL lacks.
  if (types()[record.type].scalar_kind != ir::TypeKind::kVoid) NameOf(record.type);

  if (ir::kInvocationOps.Has(op)) return Put(context_.invocation(op));
  if (ir::kTextureOps.Has(op)) return PrintTextureOperation(inst);
  if (ir::kSubgroupMatrixOps.Has(op)) return PrintSubgroupMatrixOperation(inst);
  if (op == Op::kBarrier) return Put(BarrierFor(record.flags));
  if (op == Op::kDiscard) return Put("discard");
  if (op == Op::kExtract && IntrinsicOf(operand(inst, 0)).starts_with("atomicCompareExchange")) {
    return Put(text::Postfix(operand(inst, 0)),
               module().IsZero(operand(inst, 1)) ? ".old_value" : ".exchanged");
  }
  if (PrintOwnForm(op, record.type, function().operands(inst))) return;

  if (ir::kDerivativeOps.Has(op)) silenced_rules_.insert("derivative_uniformity");
  if (ir::kSubgroupOps.Has(op)) {
    EnableSubgroups();
    silenced_rules_.insert("subgroup_uniformity");
  }
  // A statement may drop the result of a call, but not of a call to one of WGSL's own functions.
  if (record.type != ir::kVoid && !context_.schedule.IsUsed(inst) && !IntrinsicOf(inst).empty()) {
    Put(syntax().unused_result);
  }
  const bool needs_parentheses =
      (kUnordered.Has(op) && context != Precedence::kAny) || CouldEndTemplateList(op);
  PrintCommonForm(inst, needs_parentheses ? Precedence::kPostfix : context);
}

}  // namespace refract::wgsl_writer
