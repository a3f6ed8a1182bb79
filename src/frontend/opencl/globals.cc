#include "frontend/opencl/globals.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SetVector.h>

#include <algorithm>
#include <utility>

#include "base/budget.h"
#include "base/concat.h"
#include "frontend/opencl/syntax_walk.h"

namespace refract::opencl {

using llvm::dyn_cast;

namespace {

// Whether evaluating the expression would apply && or || to vectors. Clang's evaluator gets those
// wrong: it gives 1 for true, where OpenCL C has all ones. The evaluator also reads the initializer
// of each constant that the expression names, unless only its address is taken, so we search those
// too. `clean` remembers the initializers that were found to have no such operator.
bool UsesVectorLogic(const clang::Expr& expr, llvm::DenseSet<const clang::Expr*>& clean) {
  llvm::SmallSetVector<const clang::Expr*, 4> sources;
  sources.insert(&expr);
  const auto* unary = dyn_cast<clang::UnaryOperator>(expr.IgnoreParenCasts());
  const clang::Expr* addressed =
      unary != nullptr && unary->getOpcode() == clang::UO_AddrOf ? unary->getSubExpr() : nullptr;
  const auto is_vector_logic = [&](const clang::Stmt& node) {
    if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&node);
        reference && &node != addressed) {
      const auto* variable = dyn_cast<clang::VarDecl>(reference->getDecl());
      const clang::Expr* source = variable != nullptr ? variable->getAnyInitializer() : nullptr;
      if (source != nullptr && !clean.contains(source)) sources.insert(source);
    }
    const auto* binary = dyn_cast<clang::BinaryOperator>(&node);
    return binary != nullptr && binary->isLogicalOp() && binary->getType()->isVectorType();
  };
  size_t next = 0;
  while (next < sources.size()) {
    if (AnyNode(sources[next++], is_vector_logic)) return true;
  }
  clean.insert(sources.begin() + 1, sources.end());
  return false;
}

ir::Space SpaceOf(const clang::VarDecl& variable) {
  const clang::LangAS space = variable.getType().getAddressSpace();
  if (space == clang::LangAS::opencl_local) return ir::Space::kWorkgroup;
  return space == clang::LangAS::opencl_constant ? ir::Space::kConstant : ir::Space::kStorage;
}

// Whether two types differ at most in the names of structs and in what pointers point to.
bool AreAlike(const ir::Types& types, TypeId first, TypeId second) {
  const ir::Type a = types[first];
  const ir::Type b = types[second];
  if (first == second) return true;
  if (a.kind != b.kind || a.count != b.count || a.size != b.size) return false;
  if (a.is_pointer()) return a.space == b.space;
  if (a.is_array()) return AreAlike(types, a.element, b.element);
  return a.is_struct() &&
         std::ranges::equal(types.StructOf(first).members, types.StructOf(second).members,
                            [&](const ir::Member& one, const ir::Member& other) {
                              return one.name == other.name && one.offset == other.offset &&
                                     AreAlike(types, one.type, other.type);
                            });
}

}  // namespace

Value Globals::Evaluate(const clang::Expr& expr, TranslationUnit& unit) {
  const clang::Expr* bare = expr.IgnoreParens();
  const Span span = unit.SpanOf(bare->getExprLoc());
  const TypeId type = types_.MemoryType(expr.getType(), span);
  if (llvm::isa<clang::ImplicitValueInitExpr, clang::NoInitExpr>(bare)) return module_.Zero(type);
  if (const auto* full = dyn_cast<clang::FullExpr>(bare))
    return Evaluate(*full->getSubExpr(), unit);
  if (const auto* list = dyn_cast<clang::InitListExpr>(bare))
    return EvaluateList(*list, type, unit);
  if (const auto* string = dyn_cast<clang::StringLiteral>(bare))
    return EvaluateString(*string, type);
  if (const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(bare)) {
    return Evaluate(*literal->getInitializer(), unit);
  }
  if (const auto* cast = dyn_cast<clang::CastExpr>(bare)) {
    const clang::CastKind kind = cast->getCastKind();
    const clang::Expr& operand = *cast->getSubExpr();
    if (kind == clang::CK_IntToOCLSampler) {
      const std::optional<int64_t> bits = module_.IntegerOf(Evaluate(operand, unit));
      return bits ? module_.Integer(type, *bits) : Value();
    }
    if (kind == clang::CK_LValueToRValue &&
        llvm::isa<clang::CompoundLiteralExpr>(operand.IgnoreParens())) {
      return Evaluate(operand, unit);
    }
  }
  if (const auto* embed = dyn_cast<clang::EmbedExpr>(bare->IgnoreParenCasts());
      embed != nullptr && embed->getDataElementCount() > 1) {
    Refuse(span, "#embed is supported only as the whole initializer of an array of characters");
  }
  clang::Expr::EvalResult result;
  if (!bare->EvaluateAsRValue(result, unit.context()) || result.HasSideEffects) return {};
  if (UsesVectorLogic(*bare, without_vector_logic_)) return {};
  return Convert(result.Val, type, unit, span);
}

Value Globals::EvaluateList(const clang::InitListExpr& list, TypeId type, TranslationUnit& unit) {
  if (list.getNumInits() == 0) return module_.Zero(type);
  const ir::Type info = module_.types[type];
  if (!info.is_composite() || list.isStringLiteralInit()) return Evaluate(*list.getInit(0), unit);

  ir::ValueList elements;
  const clang::Expr* previous = nullptr;
  for (const clang::Expr* init : list.inits()) {
    if (InitializesNothing(*init, unit.context())) {
      if (init->HasSideEffects(unit.context())) return {};
      continue;
    }
    // Clang uses one node for all the elements of a range like [0 ... 9], or of a gap between
    // designators.
    if (std::exchange(previous, init) == init && info.is_array()) {
      elements.push_back(Value(elements.back()));
      continue;
    }
    const Value element = Evaluate(*init, unit);
    if (!element) return {};
    const ir::Type part = module_.types[module_.TypeOf(element)];
    if (!info.is_vector() || !part.is_vector()) {
      elements.push_back(element);
      continue;
    }
    for (uint32_t lane = 0; lane < part.count; ++lane) {
      elements.push_back(module_.Element(element, lane));
    }
  }
  if (elements.empty()) return module_.Zero(type);
  const clang::FieldDecl* member = list.getInitializedFieldInUnion();
  if (member != nullptr) return module_.Union(type, types_.MemberIndex(*member), elements[0]);
  return elements.size() <= info.count ? module_.Composite(type, elements) : Value();
}

Value Globals::EvaluateString(const clang::StringLiteral& string, TypeId type) {
  const ir::Type array = module_.types[type];
  ir::ValueList characters;
  for (uint32_t index = 0; index < std::min(string.getLength(), array.count); ++index) {
    characters.push_back(module_.Integer(array.element, string.getCodeUnit(index)));
  }
  return module_.Composite(type, characters);
}

Value Globals::Convert(const clang::APValue& value, TypeId type, TranslationUnit& unit, Span use) {
  const ir::Type info = module_.types[type];
  if (value.isInt()) return module_.Bits(type, value.getInt().extOrTrunc(64).getZExtValue());
  if (value.isFloat()) return module_.Bits(type, value.getFloat().bitcastToAPInt().getZExtValue());
  if (value.isVector()) {
    ir::ValueList lanes;
    for (uint32_t lane = 0; lane < info.count; ++lane) {
      lanes.push_back(Convert(value.getVectorElt(lane), info.element, unit, use));
      if (!lanes.back()) return {};
    }
    return module_.Composite(type, lanes);
  }
  if (!value.isLValue() || !info.is_pointer()) return {};
  const int64_t offset = value.getLValueOffset().getQuantity();
  if (!value.getLValueBase()) return offset == 0 ? module_.Zero(type) : Value();
  const ir::GlobalId object = ObjectOf(value.getLValueBase(), unit, use);
  return object ? module_.Address(type, object, offset) : Value();
}

// Returns the global that a constant address points into, or none if we cannot treat the address as
// a constant. The address of a `global` variable counts as a constant only in an initializer.
ir::GlobalId Globals::ObjectOf(clang::APValue::LValueBase base, TranslationUnit& unit, Span use) {
  const auto* literal = base.dyn_cast<const clang::Expr*>();
  if (const auto* name = llvm::dyn_cast_or_null<clang::PredefinedExpr>(literal)) {
    literal = name->getFunctionName();
  }
  if (const auto* string = llvm::dyn_cast_or_null<clang::StringLiteral>(literal)) {
    return AddressOf(*string, unit);
  }
  const auto* variable =
      llvm::dyn_cast_or_null<clang::VarDecl>(base.dyn_cast<const clang::ValueDecl*>());
  if (variable == nullptr) return {};
  const clang::LangAS space = variable->getType().getAddressSpace();
  const bool is_constant = space == clang::LangAS::opencl_constant ||
                           (space == clang::LangAS::opencl_global && initializer_depth_ != 0);
  return is_constant ? AddressOf(*variable, use) : ir::GlobalId();
}

const clang::VarDecl& Globals::DefinitionOf(const clang::VarDecl& variable, Span use) {
  const clang::VarDecl* definition = linker_.DefinitionOf(variable);
  if (definition == nullptr) {
    Refuse(DiagnosticCode::kLink, use, "'", variable.getNameAsString(),
           "' is declared but never defined");
  }
  if (&linker_.UnitOf(*definition) != &linker_.UnitOf(variable) &&
      !Agree(variable.getType(), definition->getType(), use)) {
    Refuse(DiagnosticCode::kLink, use, "'", variable.getNameAsString(),
           "' is defined with another type than it is declared with");
  }
  return *definition;
}

// Whether a variable's declaration matches its definition in another unit. The declaration may omit
// an array's length or a struct's members.
bool Globals::Agree(clang::QualType declared, clang::QualType defined, Span use) {
  // A sampler may be `const` in one unit and `constant` in the other.
  if (declared.getAddressSpace() != defined.getAddressSpace() && !declared->isSamplerT())
    return false;
  if (declared->isArrayType()) {
    declared = declared->getAsArrayTypeUnsafe()->getElementType();
    if (defined->isArrayType()) defined = defined->getAsArrayTypeUnsafe()->getElementType();
  }
  return declared->isIncompleteType() ||
         AreAlike(module_.types, types_.MemoryType(declared, use), types_.MemoryType(defined, use));
}

Value Globals::InitialValue(const clang::VarDecl& definition) {
  const Span span = linker_.SpanOf(definition);
  if (!definition.hasInit()) return module_.Zero(types_.MemoryType(definition.getType(), span));
  RequireWithin(initializer_depth_ + 1, clang_limits::kMaxAddressChain,
                "initializers lead, address by address, through more variables", span);
  ++initializer_depth_;
  const llvm::scope_exit leave([&] { --initializer_depth_; });
  const Value value = Evaluate(*definition.getInit(), linker_.UnitOf(definition));
  if (!value) {
    Refuse(span, Concat("the initializer of '", definition.getNameAsString(),
                        "' is not supported: it may hold only numbers, and pointers into variables "
                        "and string literals"));
  }
  return value;
}

ir::GlobalId Globals::AddressOf(const clang::VarDecl& variable, Span use) {
  const clang::VarDecl& definition = DefinitionOf(variable, use);
  if (const ir::GlobalId known = variables_.lookup(&definition)) return known;
  const Span span = linker_.SpanOf(definition);
  const ir::Space space = SpaceOf(definition);
  const ir::Access access =
      space == ir::Space::kConstant ? ir::Access::kRead : ir::Access::kReadWrite;
  const ir::GlobalId id = module_.AddGlobal({
      .name = module_.names.Intern(definition.getName()),
      .span = span,
      .type = module_.types.Pointer(space, types_.MemoryType(definition.getType(), span), access),
      .alignment = UnusualAlignment(definition),
  });
  variables_[&definition] = id;  // Record it first, since the initializer may hold this address.
  if (space != ir::Space::kWorkgroup) module_[id].initializer = InitialValue(definition);
  return id;
}

ir::GlobalId Globals::AddressOf(const clang::StringLiteral& string, TranslationUnit& unit) {
  const Value text = Evaluate(string, unit);
  ir::GlobalId& id = strings_[text.constant().index()];
  if (!id) {
    id = module_.AddGlobal({
        .name = module_.names.InternOwn("string"),
        .span = unit.SpanOf(string.getBeginLoc()),
        .type =
            module_.types.Pointer(ir::Space::kConstant, module_.TypeOf(text), ir::Access::kRead),
        .initializer = text,
    });
  }
  return id;
}

Value Globals::ScalarValueOf(const clang::VarDecl& variable, Span use) {
  const clang::QualType type = variable.getType();
  const bool small = type->isScalarType() || type->isVectorType() || type->isSamplerT();
  const ir::Space space = SpaceOf(variable);
  const bool is_fixed =
      space == ir::Space::kConstant || (space == ir::Space::kStorage && type.isConstQualified());
  if (!small || !is_fixed) return {};
  return InitialValue(DefinitionOf(variable, use));
}

}  // namespace refract::opencl
