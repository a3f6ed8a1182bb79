// Checks of offsets and sizes that wait for pipeline creation if overrides decide them.
#pragma once

#include <cstdint>
#include <string>

#include "frontend/wgsl/check/evaluation.h"

namespace refract::wgsl {

// Arithmetic on byte counts. They are 64-bit constants, and may depend on overrides.
class ByteArithmetic {
 public:
  ByteArithmetic(Context& context, Span span) : context_(context), span_(span) {}

  Value Number(int64_t bytes) const { return context_.module.Integer(ir::kI64, bytes); }
  Value Widen(Value integer) const {
    return Cast(context_, Constant(context_, integer, span_), ir::kI64).value;
  }
  Value operator()(Op op, Value left, Value right) const {
    return Calculate(op, ir::kI64, left, right).value;
  }

  // Fails now if the comparison is known to be false. If it depends on overrides, it is checked
  // when the pipeline is created.
  void Require(Op comparison, Value left, Value right, const std::string& message) const {
    const Operand holds = Calculate(comparison, ir::kBool, left, right);
    if (holds.value == context_.module.Bool(false)) context_.Fail(span_, message);
    RequireOfPipeline(context_, holds, message);
  }

 private:
  Operand Calculate(Op op, TypeId result, Value left, Value right) const {
    return Apply(context_, op, result,
                 {Constant(context_, left, span_), Constant(context_, right, span_)}, span_);
  }

  Context& context_;
  Span span_;
};

// Converts an offset or a size to u32. Returns its value in 64 bits, or `least` if the value
// is known only at run time.
inline Value CheckByteCount(Context& context, Operand& operand, int64_t least) {
  const ByteArithmetic bytes(context, operand.span);
  operand = Concretize(context, operand);
  const Value count = IsRuntime(operand) ? bytes.Number(least) : bytes.Widen(operand.value);
  bytes.Require(Op::kGe, count, bytes.Number(0), "an offset or a size cannot be negative");
  operand = Cast(context, operand, ir::kU32);
  return count;
}

}  // namespace refract::wgsl
