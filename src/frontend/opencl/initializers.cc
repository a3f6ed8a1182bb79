// Declarations and initializer lists.
#include <clang/AST/ASTContext.h>

#include "frontend/opencl/emit/operators.h"
#include "frontend/opencl/function_lowering.h"

namespace refract::opencl {
namespace {

using llvm::dyn_cast;

// Whether the list sets only part of an array, or one member of a union. We store such a list into
// zeroed memory instead of constructing one value.
bool IsSparse(const clang::InitListExpr& list) {
  if (list.isStringLiteralInit() || list.hadArrayRangeDesignator()) return false;
  const auto* array = dyn_cast<clang::ConstantArrayType>(list.getType().getCanonicalType());
  return list.getType()->isUnionType() ||
         (array != nullptr && list.getNumInits() < array->getZExtSize());
}

// Whether the list leaves nearly all of an array zero. As a constant it would be wasteful, because
// SPIR-V lists every element.
bool IsNearlyEmpty(const clang::InitListExpr& list) {
  constexpr uint64_t kZerosPerElement = 1024;
  const auto* array = dyn_cast<clang::ConstantArrayType>(list.getType().getCanonicalType());
  return array != nullptr && array->getZExtSize() / kZerosPerElement > list.getNumInits();
}

}  // namespace

void FunctionLowering::Declare(const clang::VarDecl& variable) {
  if (!IsLocalVariable(variable)) return;
  builder_.SetSpan(unit_.SpanOf(variable.getLocation()));
  const clang::Expr* init = variable.getInit();
  const auto* list = llvm::dyn_cast_or_null<clang::InitListExpr>(init);
  if (list != nullptr && IsSparse(*list) &&
      (IsNearlyEmpty(*list) || !program_.globals().Evaluate(*list, unit_))) {
    const TypeId type = TypeFor(variable.getType());
    const Value memory = Variable(type, module_.Zero(type), usage_.hoisted.contains(&variable));
    variables_[&variable] = Place::At(builder_.Named(variable.getName(), memory));
    StoreElements(Place::At(memory), *list);
  } else if (init != nullptr && usage_.hoisted.contains(&variable)) {
    Bind(variable, {});
    const Value initial = ValueOf(*init);
    Store(builder_, variables_[&variable], initial);
  } else {
    Bind(variable, init != nullptr ? ValueOf(*init) : Value());
  }
}

Value FunctionLowering::InitializerList(const clang::InitListExpr& list) {
  if (list.hadArrayRangeDesignator()) Unsupported("a range of elements with side effects");
  const TypeId type = TypeFor(list.getType());
  const ir::Type info = module_.types[type];
  if (list.getNumInits() == 0) return module_.Zero(type);
  if (!info.is_composite() || list.isStringLiteralInit()) return ValueOf(*list.getInit(0));
  if (!info.is_vector()) {
    if (const Value known = program_.globals().Evaluate(list, unit_)) return known;
  }
  if (IsSparse(list)) {
    const Place memory = Place::At(Variable(type, module_.Zero(type)));
    StoreElements(memory, list);
    return Load(builder_, memory);
  }

  ir::ValueList elements;
  uint32_t filled = 0;
  for (const clang::Expr* init : list.inits()) {
    if (InitializesNothing(*init, unit_.context())) {
      Discard(init);
      continue;
    }
    Value element = ValueOf(*init);
    if (!info.is_vector()) element = Cast(builder_, module_.types.ElementOf(type, filled), element);
    elements.push_back(element);
    filled += info.is_vector() ? builder_.TypeInfo(element).lanes() : 1;
  }
  if (elements.size() == 1 && builder_.TypeOf(elements[0]) == type) return elements[0];
  for (; filled < info.count; ++filled) {
    elements.push_back(module_.Zero(module_.types.ElementOf(type, filled)));
  }
  return builder_.Construct(type, elements);
}

// Calls `visit` with the index of each member or element that the list sets, and its initializer.
template <typename Visitor>
void FunctionLowering::ForEachElement(const clang::InitListExpr& list, Visitor visit) {
  const clang::FieldDecl* member = list.getInitializedFieldInUnion();
  uint32_t next = 0;
  for (const clang::Expr* init : list.inits()) {
    if (InitializesNothing(*init, unit_.context())) {
      Discard(init);
    } else {
      visit(builder_.U32(member != nullptr ? program_.types().MemberIndex(*member) : next++),
            *init);
    }
  }
}

// Stores the list into `place`, an array or a union that already holds zeros.
void FunctionLowering::StoreElements(const Place& place, const clang::InitListExpr& list) {
  ForEachElement(list, [&](Value index, const clang::Expr& init) {
    const Value value = ValueOf(init);
    if (module_.IsZero(value) && !list.getType()->isUnionType()) return;
    Store(builder_, ElementOf(builder_, place, index), value);
  });
}

// Lowers a member that is initialized whole and then partly overridden, such as `r` in
// `{.r = other, .r.b = 1}`.
Value FunctionLowering::OverriddenValue(const clang::DesignatedInitUpdateExpr& update) {
  const Value base = ValueOf(*update.getBase());
  const Place memory = Place::At(Variable(builder_.TypeOf(base), base));
  Override(memory, *update.getUpdater());
  return Load(builder_, memory);
}

// Applies the overriding initializers. A list written in braces replaces its whole member. A list
// that Clang made up for a designator like `.r.b` keeps the parts that it does not mention.
void FunctionLowering::Override(const Place& place, const clang::InitListExpr& list) {
  const Visit visit(*this, list);
  ForEachElement(list, [&](Value index, const clang::Expr& init) {
    if (llvm::isa<clang::NoInitExpr>(init)) return;
    const Place element = ElementOf(builder_, place, index);
    const auto* inner = dyn_cast<clang::InitListExpr>(&init);
    if (inner != nullptr && inner->getSyntacticForm() == nullptr) return Override(element, *inner);
    Store(builder_, element, ValueOf(init));
  });
}

}  // namespace refract::opencl
