// Variables and lvalues.
#include <clang/AST/ASTContext.h>

#include "frontend/opencl/emit/operators.h"
#include "frontend/opencl/function_lowering.h"

namespace refract::opencl {
namespace {

using llvm::cast;
using llvm::dyn_cast;

// If the expression is an array that decays to a pointer, returns the array. Otherwise returns
// null.
const clang::Expr* DecayedArray(const clang::Expr& expr) {
  const auto* decay = dyn_cast<clang::ImplicitCastExpr>(expr.IgnoreParens());
  if (decay == nullptr || decay->getCastKind() != clang::CK_ArrayToPointerDecay) return nullptr;
  return decay->getSubExpr();
}

// Whether the array has one element and is a struct's last member. OpenCL C has no flexible array
// members, so programs declare such an array and index past its end.
bool IsOpenEnded(const clang::Expr& array, const ir::Type& type) {
  const auto* member = dyn_cast<clang::MemberExpr>(array.IgnoreParens());
  return type.count == 1 && member != nullptr &&
         member->getMemberDecl()->getNextDeclInContext() == nullptr;
}

}  // namespace

// Declares a local variable or a parameter. One that is only ever read needs no memory, and becomes
// a name for its initial value.
void FunctionLowering::Bind(const clang::VarDecl& variable, Value initial) {
  const bool is_parameter = llvm::isa<clang::ParmVarDecl>(variable);
  const bool only_read = !usage_.in_memory.contains(&variable) &&
                         !variable.getType().isVolatileQualified() &&
                         (is_parameter || !gotos_ || module_.IsKnown(initial));
  if (initial && (only_read || builder_.TypeInfo(initial).is_handle())) {
    if (const ir::InstId inst = initial.inst(); inst && !is_parameter) {
      if (function_.name_of(inst)) initial = builder_.Emit(Op::kLet, {initial});
      builder_.Named(variable.getName(), initial);
    }
    variables_[&variable] = Place::Of(initial);
    return;
  }
  const TypeId type = usage_.address_taken.contains(&variable) ? MemoryTypeFor(variable.getType())
                                                               : TypeFor(variable.getType());
  if (initial) initial = Cast(builder_, type, initial);
  const Value memory = Variable(type, initial, usage_.hoisted.contains(&variable));
  const bool shows_address =
      usage_.address_taken.contains(&variable) || !variable.getType()->isVectorType();
  const uint32_t alignment = shows_address ? UnusualAlignment(variable) : 0;
  if (alignment != 0) function_.SetAlignment(memory.inst(), alignment);
  variables_[&variable] = Place::At(builder_.Named(variable.getName(), memory));
}

// Emits a var. If `hoist` is set or the function has gotos, the var goes at the start of the
// function, so that no jump can skip it.
Value FunctionLowering::Variable(TypeId type, Value initial, bool hoist) {
  if (!hoist && !gotos_) return builder_.Var(type, initial);
  const Value memory = builder_.Var(type);
  const ir::InstId before =
      last_hoisted_ ? function_.next(last_hoisted_) : function_[ir::Function::body()].first;
  if (before != memory.inst()) function_.Place(memory.inst(), ir::Function::body(), before);
  last_hoisted_ = memory.inst();
  if (initial) builder_.Store(memory, initial);
  return memory;
}

Place FunctionLowering::PlaceOf(const clang::Expr& expr) {
  const clang::Expr* bare = expr.IgnoreParens();
  const Visit visit(*this, *bare);
  Place place;
  if (const auto* member = dyn_cast<clang::MemberExpr>(bare)) {
    place = MemberPlace(*member);
  } else if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(bare)) {
    place = SubscriptPlace(*subscript);
  } else if (const auto* swizzle = dyn_cast<clang::ExtVectorElementExpr>(bare)) {
    place = SwizzlePlace(*swizzle);
  } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(bare);
             unary != nullptr && unary->getOpcode() == clang::UO_Deref) {
    place = PointeePlace(*unary->getSubExpr());
  } else if (const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(bare)) {
    place = Place::Of(ValueOf(*literal->getInitializer()));
  } else if (bare->isPRValue()) {
    return Place::Of(ValueOf(*bare));
  } else if (const auto* reference = dyn_cast<clang::DeclRefExpr>(bare)) {
    place = VariablePlace(*reference);
  } else if (bare->getStmtClass() == clang::Stmt::MaterializeTemporaryExprClass) {
    place = Place::Of(ValueOf(*cast<clang::Expr>(*bare->child_begin())));
  } else if (const auto* string = dyn_cast<clang::StringLiteral>(bare)) {
    place = Place::At(program_.globals().AddressOf(*string, unit_));
  } else if (const auto* name = dyn_cast<clang::PredefinedExpr>(bare)) {
    place = Place::At(program_.globals().AddressOf(*name->getFunctionName(), unit_));
  } else {
    Unsupported("this kind of lvalue");
  }
  if (bare->getType().isVolatileQualified()) place.flags = place.flags | Flags::kVolatile;
  return place;
}

Place FunctionLowering::VariablePlace(const clang::DeclRefExpr& reference) {
  const auto* variable = dyn_cast<clang::VarDecl>(reference.getDecl());
  if (variable == nullptr) Unsupported("the address of a function");
  if (!IsLocalVariable(*variable)) {
    return Place::At(program_.globals().AddressOf(*variable, builder_.span()));
  }
  // In a switch, a declaration after a `break` is unreachable and was not lowered, but later cases
  // can still use the variable.
  if (!variables_.contains(variable)) Bind(*variable, {});
  return variables_[variable];
}

Place FunctionLowering::MemberPlace(const clang::MemberExpr& member) {
  const clang::Expr& base = *member.getBase();
  const auto& field = *cast<clang::FieldDecl>(member.getMemberDecl());
  Place whole = member.isArrow() ? PointeePlace(base) : PlaceOf(base);
  if (field.getParent()->isUnion() || TakesNoRoom(field)) whole = InMemory(whole);

  Place place = whole;
  if (TakesNoRoom(field)) {
    const TypeId pointer = builder_.TypeOf(whole.base);
    const TypeId element =
        module_.types.Pointee(program_.types().PointerTo(field.getType(), builder_.span()));
    const Value bytes = Cast(builder_, module_.types.WithPointee(pointer, ir::kU8), whole.base);
    place.base = Cast(builder_, module_.types.WithPointee(pointer, element),
                      Binary(builder_, Op::kAdd, bytes, builder_.U32(ByteOffset(field))));
  } else {
    place = ElementOf(builder_, whole, builder_.U32(program_.types().MemberIndex(field)));
  }
  const uint32_t needed = module_.types[TypeOf(builder_, place)].alignment;
  if (module_.types[TypeOf(builder_, whole)].alignment < needed ||
      ByteOffset(field) % needed != 0) {
    place.flags = place.flags | Flags::kUnaligned;
  }
  return place;
}

Place FunctionLowering::SubscriptPlace(const clang::ArraySubscriptExpr& subscript) {
  const clang::Expr& base = *subscript.getBase();
  const clang::Expr* array = DecayedArray(base);
  if (array == nullptr && !base.getType()->isVectorType()) {
    const Value pointer = ValueOf(base);
    return Dereference(Binary(builder_, Op::kAdd, pointer, ValueOf(*subscript.getIdx())),
                       subscript.getType());
  }

  Place whole = array != nullptr ? InMemory(PlaceOf(*array)) : PlaceOf(base);
  if (!whole.lanes.empty()) Unsupported("a subscript on a swizzle");
  Value index = ValueOf(*subscript.getIdx());
  if (builder_.TypeInfo(index).bits < 32) index = Cast(builder_, ir::kI32, index);
  const ir::Type type = module_.types[TypeOf(builder_, whole)];
  const bool in_range = static_cast<uint64_t>(module_.IntegerOf(index).value_or(0)) < type.count;
  if (array == nullptr) return ElementOf(builder_, whole, in_range ? index : builder_.U32(0));
  const bool stays_inside = in_range && (module_.IsKnown(index) || !IsOpenEnded(*array, type));
  if (stays_inside && type.is_array() && type.element == MemoryTypeFor(subscript.getType())) {
    return ElementOf(builder_, whole, index);
  }
  // Use pointer arithmetic, because the array has no size or the index may be past its end, as in
  // &a[N].
  whole.base = Binary(builder_, Op::kAdd, FirstElement(whole, array->getType()), index);
  return whole;
}

Place FunctionLowering::SwizzlePlace(const clang::ExtVectorElementExpr& swizzle) {
  const clang::Expr& base = *swizzle.getBase();
  llvm::SmallVector<uint32_t, 16> lanes;
  swizzle.getEncodedElementAccess(lanes);
  return LanesOf(swizzle.isArrow() ? PointeePlace(base) : PlaceOf(base), lanes);
}

// For `*array`, we keep the array's flags: if it is a misaligned member of a packed struct, so is
// its first element.
Place FunctionLowering::PointeePlace(const clang::Expr& pointer) {
  const clang::QualType pointee = pointer.getType()->getPointeeType();
  const clang::Expr* array = DecayedArray(pointer);
  if (array == nullptr) return Dereference(ValueOf(pointer), pointee);
  const Place whole = InMemory(PlaceOf(*array));
  Place first = Dereference(FirstElement(whole, array->getType()), pointee);
  first.flags = first.flags | whole.flags;
  return first;
}

Place FunctionLowering::Dereference(Value pointer, clang::QualType pointee) {
  Place place = Place::At(pointer);
  // A typedef may ask for less than the natural alignment.
  if (!pointee->isIncompleteType() && unit_.context().getTypeAlignInChars(pointee).getQuantity() <
                                          module_.types[TypeOf(builder_, place)].alignment) {
    place.flags = Flags::kUnaligned;
  }
  return place;
}

// Copies a value into a temporary if it is not in memory yet. The temporary is hoisted, because C
// lets it outlive the IR block that creates it, such as an arm of `?:` or a loop's step.
Place FunctionLowering::InMemory(Place place) {
  if (place.in_memory) return place;
  if (builder_.TypeOf(place.base) == ir::kBool) place.base = Cast(builder_, ir::kU8, place.base);
  const bool is_nested = builder_.position().block != ir::Function::body();
  place.base = Variable(builder_.TypeOf(place.base), place.base, /*hoist=*/is_nested);
  place.in_memory = true;
  return place;
}

// Returns a pointer to the first element of `array`, which must be in memory. The place of an array
// without a size is already that of its first element.
Value FunctionLowering::FirstElement(const Place& array, clang::QualType array_type) {
  const TypeId element = MemoryTypeFor(array_type->getAsArrayTypeUnsafe()->getElementType());
  const ir::Type type = module_.types[TypeOf(builder_, array)];
  if (TypeOf(builder_, array) == element) return array.base;
  if (!type.is_array() || type.element != element) {
    Refuse(DiagnosticCode::kLink, builder_.span(),
           "this array is defined with another type than it is declared with");
  }
  return builder_.AccessElement(array.base, 0);
}

Value FunctionLowering::Read(const clang::Expr& expr) {
  if (TakesNoRoom(expr.getType(), unit_.context())) {
    PlaceOf(expr);
    return module_.Zero(TypeFor(expr.getType()));
  }
  Value value;
  if (const auto* reference = dyn_cast<clang::DeclRefExpr>(expr.IgnoreParens())) {
    const auto* variable = dyn_cast<clang::VarDecl>(reference->getDecl());
    if (variable != nullptr && !IsLocalVariable(*variable)) {
      value = program_.globals().ScalarValueOf(*variable, builder_.span());
      if (value)
        module_.constant_uses.push_back(
            {builder_.span(), module_.names.Intern(variable->getName()), value});
    }
  }
  if (!value) value = Load(builder_, PlaceOf(expr));
  const TypeId type = TypeFor(expr.getType());
  if (type == ir::kBool) return IsTrue(builder_, value);
  if (module_.types[type].is_pointer()) return Cast(builder_, type, value);
  if (builder_.TypeOf(value) != type && !builder_.TypeInfo(value).is_handle()) {
    Refuse(DiagnosticCode::kLink, builder_.span(),
           "this variable is defined with another type than it is declared with");
  }
  return value;
}

}  // namespace refract::opencl
