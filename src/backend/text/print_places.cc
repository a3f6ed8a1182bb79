// A pointer is printed either as the place that it reaches, `a[i].x`, or as an address, `&a[i].x`.
// For a C array the two are the same text.

#include "backend/text/expression_printer.h"

namespace refract::text {
namespace {

using enum Precedence;

constexpr Flags kSpecialAccess = Flags::kVolatile | Flags::kUnaligned;

}  // namespace

void ExpressionPrinter::PrintLoad(InstId load, Precedence context) {
  const Value pointer = operand(load, 0);
  if (TypeOf(load) == ir::kF16) context_.types.NameOf(ir::kF16);  // Records the need for fp16.
  if (!Has(function()[load].flags, kSpecialAccess) &&
      (IsPackedMember(pointer) || NeedsPackedView(pointer, Use::kRead))) {
    Put(dialect().PackedName(TypeOf(load), Packed::kUnpack), '(');
    PrintPlace(pointer, Use::kRead, kAny);
    Put(')');
  } else {
    PrintAccessedPlace(load, Use::kRead, context);
  }
}

void ExpressionPrinter::PrintStore(InstId store) {
  const Value pointer = operand(store, 0);
  const Value value = operand(store, 1);
  const bool special = Has(function()[store].flags, kSpecialAccess);
  const bool packed =
      !special && (IsPackedMember(pointer) || NeedsPackedView(pointer, Use::kWrite));
  if (!special && !packed && PrintCompoundAssignment(pointer, value)) return;

  PrintAccessedPlace(store, Use::kWrite, kAny);
  Put(" = ");
  PrintPacked(value, packed);
}

// Prints a value that is stored, and converts it if the place has a packed type.
void ExpressionPrinter::PrintPacked(Value value, bool packed) {
  if (!packed) return Put(value);
  Put(dialect().PackedName(TypeOf(value), Packed::kPack), '(', value, ')');
}

void ExpressionPrinter::PrintInsertion(InstId insert) {
  const ir::TypeId type = TypeOf(insert);
  const Value index = operand(insert, 1);
  Put(context_.locals[insert]);
  PrintSelector(type, index);
  Put(" = ");
  PrintPacked(operand(insert, 2), IsPackedMember(type, index));
}

// Prints `x += y` or `x++`, if the store has that shape.
bool ExpressionPrinter::PrintCompoundAssignment(Value pointer, Value value) {
  const InstId inst = value.inst();
  if (!inst || !context_.schedule.IsInlined(inst) || function()[inst].operand_count != 2) {
    return false;
  }
  const Value old = operand(inst, 0);
  if (!IsInlined(old, Op::kLoad) || operand(old.inst(), 0) != pointer ||
      Has(function()[old.inst()].flags, kSpecialAccess)) {
    return false;
  }
  const ir::Type type = TypeInfo(value);
  BinaryOperator binary = OperatorOf(inst);
  if (function().op(inst) == Op::kOffset && !context_.types.IsCArray(type.element)) {
    binary = {"+", kAdditive};
  }
  if (binary.symbol.empty() || binary.precedence == kComparison || type.of_bools() ||
      IsPromoted(type) || type.is_matrix() || TypeInfo(operand(inst, 1)).is_matrix()) {
    return false;
  }

  const Value amount = WithoutSplat(operand(inst, 1), binary);
  if (binary.precedence == kAdditive && !type.is_vector() && module().IntegerOf(amount) == 1) {
    PrintPlace(pointer, Use::kWrite, kPostfix);
    Put(binary.symbol, binary.symbol);
  } else {
    PrintPlace(pointer, Use::kWrite, kAny);
    Put(' ', binary.symbol, "= ", amount);
  }
  return true;
}

void ExpressionPrinter::PrintAccessedPlace(InstId load_or_store, Use use, Precedence context) {
  const Value pointer = operand(load_or_store, 0);
  const Flags flags = function()[load_or_store].flags;
  if (!Has(flags, kSpecialAccess)) return PrintPlace(pointer, use, context);

  TypePrinter& names = context_.types;
  const ir::TypeId pointee = types().Pointee(TypeOf(pointer));
  const Parentheses parentheses(*this, context, kUnary);
  Put("*(", Has(flags, Flags::kVolatile) ? "volatile " : "");
  if (Has(flags, Flags::kUnaligned)) {
    Put(names.Qualifiers(TypeOf(pointer)), names.UnalignedNameOf(pointee), '*');
  } else {
    Put(TypeOf(pointer));
  }
  Put(')');
  PrintCastOperand(pointer);
}

void ExpressionPrinter::PrintPlace(Value pointer, Use use, Precedence context) {
  if (!NeedsPackedView(pointer, use)) return PrintDeclaredPlace(pointer, use, context);
  const Parentheses parentheses(*this, context, kUnary);
  Put("*(", context_.types.Qualifiers(TypeOf(pointer)),
      dialect().PackedName(TypeInfo(pointer).element, Packed::kType), "*)", Unary(pointer));
}

// Prints the place with the type that it was declared with, and not as a packed vector.
void ExpressionPrinter::PrintDeclaredPlace(Value pointer, Use use, Precedence context) {
  if (function().Is(pointer, Op::kAccess)) {
    PrintAccess(pointer.inst(), use);
  } else if (IsObject(pointer)) {
    if (pointer.global()) DefineAtProgramScope(pointer.global());
    Put(pointer.global() ? context_.globals[pointer.global()].text
                         : context_.locals[pointer.inst()]);
  } else if (context_.types.IsCArray(types().Pointee(TypeOf(pointer)))) {
    Print(pointer, context);
  } else if (IsInlined(pointer, Op::kOffset)) {
    Put(Postfix(operand(pointer.inst(), 0)));
    PrintIndex(operand(pointer.inst(), 1));
  } else if (IsInlined(pointer, Op::kPointerCast) &&
             IsArrayDecay(types(), TypeOf(operand(pointer.inst(), 0)), TypeOf(pointer))) {
    Put(Postfix(pointer), "[0]");
  } else {
    const Parentheses parentheses(*this, context, kUnary);
    Put('*', Unary(pointer));
  }
}

void ExpressionPrinter::PrintAccess(InstId access, Use use) {
  const Value base = operand(access, 0);
  const Value index = operand(access, 1);
  const ir::TypeId composite = types().Pointee(TypeOf(base));
  const ir::Type type = types()[composite];
  if (type.is_vector() && !index.constant() && !syntax().indexes_vectors) {
    PrintLanePointer(base, kPostfix);
    PrintIndex(index);
    return;
  }

  const bool has_members = type.is_struct() || context_.types.IsWrapped(composite);
  if (has_members && syntax().has_arrow_operator && !IsObject(base) &&
      !function().Is(base, Op::kAccess) && !IsInlined(base, Op::kOffset)) {
    Put(Postfix(base));
    return PrintSelector(composite, index, "->");
  }
  PrintPlace(base, use, kPostfix);
  PrintSelector(composite, index);
}

// Prints the address of a global, a var or an access.
void ExpressionPrinter::PrintAddress(Value pointer, Precedence context) {
  if (!LosesAliasing(pointer)) return PrintPlainAddress(pointer, context);
  const Parentheses parentheses(*this, context, kUnary);
  Put('(', TypeOf(pointer), ')');
  PrintPlainAddress(pointer, kUnary);
}

// Prints the operand of a cast. An address there does not need the may_alias cast of PrintAddress.
void ExpressionPrinter::PrintCastOperand(Value value) {
  if (IsInlined(value, Op::kAccess)) return PrintPlainAddress(value, kUnary);
  Put(Unary(value));
}

void ExpressionPrinter::PrintPlainAddress(Value pointer, Precedence context) {
  if (pointer.global() && !IsObject(pointer)) return Put(context_.globals[pointer.global()].text);
  const ir::TypeId type = TypeOf(pointer);
  if (context_.types.IsCArray(types().Pointee(type)) || !syntax().has_pointers) {
    return PrintDeclaredPlace(pointer, Use::kRead, context);
  }
  if (function().Is(pointer, Op::kAccess)) {
    const Value base = operand(pointer.inst(), 0);
    const Value index = operand(pointer.inst(), 1);
    if (IsLane(pointer)) {
      const Parentheses parentheses(*this, context, kAdditive);
      PrintLanePointer(base, kAdditive);
      return Put(" + ", Operand{index, kMultiplicative});
    }
    // Print &a[0] as plain `a`, unless the pointer is punned and so needs its may_alias type.
    if (module().IsZero(index) && context_.types.IsCArray(types().Pointee(TypeOf(base))) &&
        !context_.types.plan().punned.Get(types().Pointee(type))) {
      return Print(base, context);
    }
  }
  const Parentheses parentheses(*this, context, kUnary);
  if (IsPackedMember(pointer)) Put('(', type, ')');
  Put('&');
  PrintDeclaredPlace(pointer, Use::kRead, kUnary);
}

// A pointer to the vector's first lane.
void ExpressionPrinter::PrintLanePointer(Value vector_pointer, Precedence context) {
  const ir::Type vector = types()[types().Pointee(TypeOf(vector_pointer))];
  REFRACT_CHECK(!vector.of_bools());  // Such a lane need not be stored as a bool.
  const Parentheses parentheses(*this, context, kUnary);
  Put('(', types().WithPointee(TypeOf(vector_pointer), vector.element), ')', Unary(vector_pointer));
}

void ExpressionPrinter::PrintOffset(InstId offset, Precedence context) {
  const Parentheses parentheses(*this, context, kAdditive);
  Put(Operand{operand(offset, 0), kAdditive}, " + ", Operand{operand(offset, 1), kMultiplicative});
  const ir::TypeId pointee = types().Pointee(TypeOf(offset));
  if (context_.types.IsCArray(pointee)) Put(" * ", types()[pointee].count, 'L');
}

void ExpressionPrinter::PrintPointerArgument(ir::GlobalId global) {
  if (PassesObject(global)) return PrintDeclaredPlace(global, Use::kRead, kAny);
  PrintAddress(global, kAny);
}

// Whether the pointer's printed name is the object itself, as with a variable, and not its address.
bool ExpressionPrinter::IsObject(Value pointer) const {
  return pointer.global() ? !context_.globals.Get(pointer.global()).is_pointer
                          : function().Is(pointer, Op::kVar) || !syntax().has_pointers;
}

// Whether the pointer is to a part of a may_alias struct or array. Such a part is may_alias too,
// but taking its address gives a plain pointer, so the address needs a cast.
bool ExpressionPrinter::LosesAliasing(Value pointer) const {
  if (!function().Is(pointer, Op::kAccess) || IsLane(pointer)) return false;
  const ir::TypeId whole = types().Pointee(TypeOf(operand(pointer.inst(), 0)));
  return context_.types.plan().punned.Get(whole) &&
         context_.types.NeedsAliasingName(types().Pointee(TypeOf(pointer)));
}

bool ExpressionPrinter::IsLane(Value pointer) const {
  return function().Is(pointer, Op::kAccess) &&
         types()[types().Pointee(TypeOf(operand(pointer.inst(), 0)))].is_vector();
}

bool ExpressionPrinter::IsPackedMember(Value pointer) const {
  return context_.types.plan().has_short_vectors && function().Is(pointer, Op::kAccess) &&
         IsPackedMember(types().Pointee(TypeOf(operand(pointer.inst(), 0))),
                        operand(pointer.inst(), 1));
}

bool ExpressionPrinter::IsPackedMember(ir::TypeId composite, Value index) const {
  return types()[composite].is_struct() &&
         context_.types.MembersOf(composite)[*module().IntegerOf(index)].packed;
}

// Whether a three-lane vector, which C gives four lanes, must be accessed through a packed type.
// That is so for a store that must preserve a buffer's padding, and for a pointer that may lead to
// a vector with room for only three lanes.
bool ExpressionPrinter::NeedsPackedView(Value pointer, Use use) const {
  const TypePlan& plan = context_.types.plan();
  const ir::Type type = TypeInfo(pointer);
  const ir::Type pointee = types()[type.element];
  if (!plan.packs_vectors || pointee.lanes() != 3 || pointee.of_bools() ||
      IsPackedMember(pointer)) {
    return false;
  }
  if (use == Use::kWrite && type.space == ir::Space::kStorage) return true;
  if (pointer.global()) {
    return module()[pointer.global()].binding || type.space == ir::Space::kImmediate;
  }
  return plan.has_short_vectors && !function().Is(pointer, Op::kVar) &&
         !function().Is(pointer, Op::kAccess);
}

}  // namespace refract::text
