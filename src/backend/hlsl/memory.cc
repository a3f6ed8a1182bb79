// Loads, stores and atomics. A storage buffer has no type in HLSL, so a path into one is printed as
// a number of bytes: `lights.Load<float>(i * 16u + 12u)`.

#include <string_view>
#include <utility>

#include "backend/hlsl/dialect.h"
#include "ir/analysis.h"

namespace refract::hlsl {

using text::Precedence;

void Dialect::PrintByteOffset(Value pointer) {
  uint32_t fixed = 0;
  SmallVector<std::pair<Value, uint32_t>> terms;  // Each index and its stride, innermost first.
  while (function().Is(pointer, Op::kAccess)) {
    const Value index = operand(pointer.inst(), 1);
    pointer = operand(pointer.inst(), 0);
    const TypeId composite = TypeInfo(pointer).element;
    if (const std::optional<int64_t> known = module().IntegerOf(index)) {
      fixed += types().OffsetOf(composite, static_cast<uint32_t>(*known));
    } else {
      terms.emplace_back(index, types().Stride(types().ElementOf(composite)));
    }
  }
  std::string_view separator;
  for (auto term = terms.rbegin(); term != terms.rend(); ++term) {
    Put(std::exchange(separator, " + "));
    if (TypeOf(term->first) == ir::kU32) {
      Print(term->first, Precedence::kMultiplicative);
    } else {
      PrintCast(ir::kU32, term->first, Precedence::kMultiplicative);
    }
    Put(" * ", term->second, 'u');
  }
  if (fixed != 0 || terms.empty()) Put(separator, fixed, 'u');
}

void Dialect::PrintAccess(InstId load_or_store, Precedence context) {
  const Value pointer = operand(load_or_store, 0);
  const Value stored =
      function().op(load_or_store) == Op::kStore ? operand(load_or_store, 1) : Value();
  if (TypeInfo(pointer).space == Space::kStorage) {
    Put(ir::RootOf(function(), pointer), stored ? ".Store<" : ".Load<", TypeInfo(pointer).element,
        ">(");
    PrintByteOffset(pointer);
    if (stored) Put(", ", stored);
    return Put(')');
  }
  // The common forms would cast a pointer for a volatile access, and lose `precise` in `x += y`.
  const bool is_precise = stored.inst() && Has(function()[stored.inst()].flags, Flags::kPrecise);
  if (!is_precise && !Has(function()[load_or_store].flags, Flags::kVolatile))
    return PrintCommonForm(load_or_store, context);
  Print(pointer, context);
  if (stored) Put(" = ", stored);
}

// AddPolyfills writes each atomic as it is for workgroup memory: InterlockedAdd(place, ...). On a
// buffer, that is a method.
bool Dialect::PrintAtomicCall(InstId call) {
  const Name intrinsic = module()[operand(call, 0).function()].intrinsic;
  const std::string_view text = intrinsic ? module().names[intrinsic] : "";
  if (!text.starts_with("Interlocked")) return false;
  const ValueList operands = function().operands(call);
  const bool is_wide = TypeInfo(operands[2]).bits == 64;
  if (is_wide) {
    context_.types.Require(Feature::kInt64Atomics, "a 64-bit atomic");
    RequireModel(66, "a 64-bit atomic");
  }
  if (TypeInfo(operands[1]).space != Space::kStorage) return false;
  Put(ir::RootOf(function(), operands[1]), '.', text.substr(0, text.find('(')),
      is_wide ? "64(" : "(");
  PrintByteOffset(operands[1]);
  Put(", ", Values(&operands[2], operands.size() - 2), ')');
  return true;
}

void Dialect::PrintArrayLength(InstId inst, Precedence context) {
  const Value array = operand(inst, 0);
  const std::string_view size_of =
      Helper("template <typename T>\nuint", "rf_byte_size",
             "(T buffer) {\n  uint size;\n  buffer.GetDimensions(size);\n  return size;\n}");
  const Parentheses parentheses(*this, context, Precedence::kMultiplicative);
  Put(array.global() ? "" : "(", size_of, '(', ir::RootOf(function(), array), ')');
  if (!array.global()) {
    Put(" - ");
    PrintByteOffset(array);  // Only members lead to such an array, so this is one number.
    Put(')');
  }
  Put(" / ", types().Stride(types().ElementOf(TypeInfo(array).element)), 'u');
}

}  // namespace refract::hlsl
