// Constants, and the structs and arrays that look like them. HLSL can make a struct or an array
// only from a list in braces, and such a list can only initialize a variable.

#include <algorithm>
#include <cmath>
#include <utility>

#include "backend/hlsl/dialect.h"
#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/composites.h"
#include "ir/op_table.h"

namespace refract::hlsl {

using text::Precedence;

bool Dialect::IsAggregate(Value value) const {
  return TypeInfo(value).is_struct() || TypeInfo(value).is_array();
}

// Whether the instruction is being printed after the = of its own declaration.
bool Dialect::StartsDeclaration(InstId inst) const {
  const text::Schedule& schedule = context_.schedule;
  return !schedule.IsInlined(inst) && !schedule.IsHoisted(inst) && schedule.IsUsed(inst);
}

// A literal such as 1 has no width in HLSL. It takes the type of what it is combined with, and DXC
// computes in 64 bits if there is nothing to go by.
bool Dialect::NeedsTypedLiterals(InstId inst) const {
  constexpr ir::OpSet kTellsType = {Op::kStore,     Op::kLoad,  Op::kAccess, Op::kExtract,
                                    Op::kConstruct, Op::kSplat, Op::kLet};
  const Op op = function().op(inst);
  if (kTellsType.Has(op)) return false;
  if (op == Op::kCall) return static_cast<bool>(module()[operand(inst, 0).function()].intrinsic);
  if (op == Op::kShl || op == Op::kShr) return static_cast<bool>(operand(inst, 0).constant());
  return ir::kTextureOps.Has(op) || std::ranges::none_of(function().operands(inst), [&](Value x) {
           return x.inst() && TypeInfo(x).of_signed();
         });
}

bool Dialect::PrintConstant(Value constant, Precedence context) {
  const TypeId id = TypeOf(constant);
  const ir::Type type = types()[id];
  if (type.is_scalar()) return PrintScalar(constant, context);
  if (IsAggregate(constant) && !module().IsZero(constant)) {
    Put(DefineConstant(constant));
    return true;
  }
  const bool typed_before = std::exchange(types_literals_, false);
  const Value first = type.is_vector() ? module().Element(constant, 0) : Value();
  if (!type.is_vector() && module().IsZero(constant)) {
    const Parentheses parentheses(*this, context, Precedence::kUnary);
    Put('(', id, ")0");
  } else if (first && ir::AllLanes(module(), constant, [&](Value x) { return x == first; })) {
    PrintSplat(id, first, context);
  } else {
    ValueList elements;
    for (uint32_t i = 0; i < type.count; ++i) elements.push_back(module().Element(constant, i));
    Put(id, '(', Values(elements), ')');
  }
  types_literals_ = typed_before;
  return true;
}

// Returns false for the literals that look as they do in C.
bool Dialect::PrintScalar(Value constant, Precedence context) {
  const TypeId id = TypeOf(constant);
  const ir::Type type = types()[id];
  const uint64_t bits = module().constants[constant.constant()].bits;
  if (id == ir::kI32 && types_literals_) {
    types_literals_ = false;
    Put("int(", constant, ')');
    types_literals_ = true;
  } else if (type.of_integers() && type.bits == 64) {
    const bool is_negative = type.of_signed() && SignExtend(bits, 64) < 0;
    Put(id, is_negative ? "(~" : "(", is_negative ? ~bits : bits, "ull)");
  } else if (!type.of_floats()) {
    return false;
  } else if (const double value = DecodeFloat(bits, type.bits); std::isfinite(value)) {
    if (id != ir::kF64) return false;
    NameOf(id);  // Records the need for fp64.
    const Parentheses parentheses(*this, context, Precedence::kUnary);
    Put(FormatFloat(value, type.bits), 'L');
  } else if (id == ir::kF64) {
    Put("asdouble(", bits & UINT32_MAX, "u, ", bits >> 32, "u)");
  } else {
    Put(BitcastFunction(id), '(', module().Bits(types().UnsignedLike(id), bits), ')');
  }
  return true;
}

void Dialect::PrintSplat(TypeId vector, Value scalar, Precedence context) {
  const Parentheses parentheses(*this, context, Precedence::kUnary);
  Put('(', vector, ')', text::Unary(scalar));
}

// For Vulkan, DXC gives a list the layout of the constant buffer that it reads, and then fails on
// an element that is a struct or an array from elsewhere.
bool Dialect::MixesLayouts(InstId construct) const {
  const ValueList elements = function().operands(construct);
  const auto is_computed_aggregate = [&](Value x) { return x.inst() && IsAggregate(x); };
  const auto reads_constant_buffer = [&](Value x) {
    const Value load = ir::LookThrough(function(), x, {Op::kExtract, Op::kSwizzle});
    if (!function().Is(load, Op::kLoad)) return false;
    const Space space = TypeInfo(operand(load.inst(), 0)).space;
    return space == Space::kUniform || space == Space::kImmediate;
  };
  return std::ranges::any_of(elements, is_computed_aggregate) &&
         std::ranges::any_of(elements, reads_constant_buffer);
}

// Prints a list in braces, if the value is a struct or an array whose elements are at hand.
bool Dialect::PrintInitializer(Value value) {
  const bool is_at_hand = value.constant()
                              ? !module().IsZero(value)
                              : IsInlined(value, Op::kConstruct) && !MixesLayouts(value.inst());
  if (!is_at_hand || !IsAggregate(value)) return false;
  PrintList(value);
  return true;
}

void Dialect::PrintList(Value value) {
  const TypeId type = TypeOf(value);
  const bool typed_before = std::exchange(types_literals_, false);
  Put('{');
  for (uint32_t index = 0; index < types()[type].count; ++index) {
    if (index != 0) Put(", ");
    for (uint32_t words = PaddingBefore(type, index); words != 0; --words) Put("0u, ");
    const Value element =
        value.constant() ? module().Element(value, index) : operand(value.inst(), index);
    // For Vulkan, DXC miscompiles nested lists that hold loads from a buffer.
    if (!element.constant() || !PrintInitializer(element)) Put(element);
  }
  Put('}');
  types_literals_ = typed_before;
}

std::string_view Dialect::DefineConstant(Value aggregate) {
  if (const std::string_view known = constants_.Get(aggregate.constant()); !known.empty())
    return known;
  const std::string_view name = context_.types.Intern(Concat("rf_constant", constant_count_++));
  text::Lines function_text = std::exchange(context_.out, {});
  Put("static const ", Declarator(TypeOf(aggregate), name), " = ");
  PrintList(aggregate);
  context_.out.WrapLine();
  Append(context_.variables, std::exchange(context_.out, std::move(function_text)).text, ";\n\n");
  return constants_[aggregate.constant()] = name;
}

// Inside an expression, a helper function holds the braces.
void Dialect::PrintAggregate(InstId construct) {
  const TypeId type = TypeOf(construct);
  if (StartsDeclaration(construct) && !MixesLayouts(construct)) return PrintList(construct);
  std::string parameters;
  std::string list;
  for (uint32_t index = 0; index < types()[type].count; ++index) {
    const std::string name = Concat("rf_", index);
    Append(parameters, index == 0 ? "" : ", ", Declarator(types().ElementOf(type, index), name));
    list += index == 0 ? "" : ", ";
    for (uint32_t words = PaddingBefore(type, index); words != 0; --words) list += "0u, ";
    list += name;
  }
  const std::string_view name = NameOf(type);
  PrintCall(Helper(name, Concat("rf_make_", name), '(', parameters, ") {\n  const ", name,
                   " rf_result = {", list, "};\n  return rf_result;\n}"),
            construct);
}

}  // namespace refract::hlsl
