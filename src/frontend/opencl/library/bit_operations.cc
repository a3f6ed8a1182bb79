// The functions of cl_khr_extended_bit_ops.

#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {
namespace {

struct BitOperation {
  std::string_view name;
  Op op;
  TypeId word;            // The 32-bit type in which the op has the builtin's meaning.
  std::string_view wide;  // The function of source/ for 64 bits.
};

constexpr BitOperation kBitOperations[] = {
    {"bit_reverse", Op::kReverseBits, ir::kU32, "BitReverse"},
    {"bitfield_extract_signed", Op::kExtractBits, ir::kI32, "BitfieldExtractSigned"},
    {"bitfield_extract_unsigned", Op::kExtractBits, ir::kU32, "BitfieldExtractUnsigned"},
    {"bitfield_insert", Op::kInsertBits, ir::kU32, "BitfieldInsert"},
};

Value ApplyToScalars(Library& library, Builder& builder, const BitOperation& row,
                     ir::ValueList operands) {
  const uint32_t bits = builder.TypeInfo(operands[0]).bits;
  if (bits == 64) return library.CallArchived(builder, row.wide, ir::kU64, operands);
  operands[0] = builder.Convert(row.word, operands[0]);
  if (row.op == Op::kInsertBits) operands[1] = builder.Convert(row.word, operands[1]);
  const Value word = builder.Emit(row.op, operands);
  if (row.op != Op::kReverseBits || bits == 32) return word;
  return builder.Emit(Op::kShr, {word, builder.U32(32 - bits)});
}

}  // namespace

Emitted EmitBitOperation(Library& library, Builder& builder, const Call& call) {
  const BitOperation* row = FindRow(kBitOperations, call.name);
  if (row == nullptr) return std::nullopt;
  const auto apply = [&](Builder& body, Values x) {
    return FromLanes(body, call.result, [&](uint32_t lane) {
      ir::ValueList scalars;
      for (const Value operand : x) scalars.push_back(Lane(body, operand, lane));
      return body.Convert(body.types().ScalarOf(call.result),
                          ApplyToScalars(library, body, *row, scalars));
    });
  };
  return library.Outline(builder, call, apply, Native::kNo);
}

}  // namespace refract::opencl_library
