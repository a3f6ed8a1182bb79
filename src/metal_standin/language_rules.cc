// Checks address spaces, variables and the C++ features that Metal lacks (MSL specification,
// sections 1.5.4 and 4).
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/TypeLoc.h>

#include "base/concat.h"
#include "metal_standin/rules.h"

namespace refract::metal {
namespace {

using clang::dyn_cast;
using clang::isa;
using clang::QualType;

constexpr uint32_t kFirstVersionWithThreadgroupMatrices = 300;
constexpr uint32_t kFirstVersionWithLambdas = 320;

// Returns the address space of the expression's object, or with `through_pointer` of its pointee.
std::string_view SpaceReachedBy(const clang::Expr& expression, bool through_pointer) {
  const QualType type = expression.getType();
  return NameOf((through_pointer ? type->getPointeeType() : type).getAddressSpace());
}

// Metal's own types, and the copying of structs, work in every address space.
bool WorksInEverySpace(const clang::FunctionDecl& function) {
  return function.isDefaulted() || IsInLibrary(function);
}

bool HoldsMatrix(QualType type) {
  const QualType element(type->getBaseElementTypeUnsafe(), 0);
  if (AsLibraryClass(element, "matrix") != nullptr) return true;
  const clang::CXXRecordDecl* record = element->getAsCXXRecordDecl();
  return record != nullptr && llvm::any_of(record->fields(), [](const clang::FieldDecl* field) {
           return HoldsMatrix(field->getType());
         });
}

bool HasWrittenInitializer(const clang::VarDecl& variable) {
  const auto* construction = clang::dyn_cast_or_null<clang::CXXConstructExpr>(variable.getInit());
  const bool implicit = construction != nullptr && construction->getNumArgs() == 0 &&
                        construction->getParenOrBraceRange().isInvalid();
  return variable.hasInit() && !implicit;
}

class LanguageRules : public clang::DynamicRecursiveASTVisitor {
 public:
  LanguageRules(const ThreadMarks& thread_marks, uint32_t version, Reporter& reporter)
      : thread_marks_(thread_marks), version_(version), reporter_(reporter) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(clang::Decl* declaration) override {
    if (declaration == nullptr || IsInLibrary(*declaration)) return true;
    return clang::DynamicRecursiveASTVisitor::TraverseDecl(declaration);
  }

  // We visit the list's semantic form, because only that form has the implicit conversions.
  bool TraverseInitListExpr(clang::InitListExpr* list) override {
    if (!list->isSemanticForm()) list = list->getSemanticForm();
    for (clang::Expr* element : list->inits()) TraverseStmt(element);
    return true;
  }

  bool VisitPointerTypeLoc(clang::PointerTypeLoc pointer) override {
    CheckPointee(pointer.getPointeeLoc(), pointer.getSigilLoc(), "pointer");
    return true;
  }

  bool VisitReferenceTypeLoc(clang::ReferenceTypeLoc reference) override {
    CheckPointee(reference.getPointeeLoc(), reference.getSigilLoc(), "reference");
    return true;
  }

  bool VisitVarDecl(clang::VarDecl* variable) override {
    if (variable->isConstexpr() && HoldsMatrix(variable->getType())) {
      Error(*variable, "a matrix cannot be constexpr");
    }
    const std::string_view space = NameOf(variable->getType().getAddressSpace());
    if (space == "threadgroup") {
      CheckThreadgroupVariable(*variable);
    } else if (variable->isLocalVarDeclOrParm()) {
      CheckLocalVariable(*variable, space);
    } else {
      CheckProgramScopeVariable(*variable, space);
    }
    return true;
  }

  bool VisitFunctionDecl(clang::FunctionDecl* function) override {
    if (function->getDeclName().isIdentifier() && function->getName() == "main" &&
        !isa<clang::CXXMethodDecl>(function)) {
      Error(*function, "no function may be named 'main'");
    }
    if (function->isVariadic()) Error(*function, "Metal has no variadic functions");
    return true;
  }

  bool VisitCXXRecordDecl(clang::CXXRecordDecl* record) override {
    if (record->isThisDeclarationADefinition() && record->getNumBases() != 0) {
      reporter_.Error(record->bases_begin()->getSourceRange(), "Metal has no derived classes");
    }
    return true;
  }

  bool VisitLambdaExpr(clang::LambdaExpr* lambda) override {
    if (version_ < kFirstVersionWithLambdas) Error(*lambda, "lambdas need MSL 3.2");
    return true;
  }

  bool VisitCXXDeleteExpr(clang::CXXDeleteExpr* deletion) override {
    Error(*deletion, "Metal has no 'delete'");
    return true;
  }

  bool VisitFloatingLiteral(clang::FloatingLiteral* literal) override {
    if (literal->getType()->isSpecificBuiltinType(clang::BuiltinType::LongDouble)) {
      Error(*literal, "Metal has no 'long double'");
    }
    return true;
  }

  bool VisitUnaryOperator(clang::UnaryOperator* unary) override {
    const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(unary->getSubExpr()->IgnoreParens());
    if (unary->getOpcode() == clang::UO_AddrOf && call != nullptr &&
        call->getOperator() == clang::OO_Subscript &&
        IsUnpackedVector(call->getArg(0)->getType())) {
      Error(*unary, "a vector's component has no address");
    }
    return true;
  }

  bool VisitCallExpr(clang::CallExpr* call) override {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    if (callee != nullptr && !StageOf(*callee).empty())
      Error(*call, "an entry point cannot be called");
    return true;
  }

  // An operation is visited before its operands. So where it works in any address space, it can
  // mark their implicit casts as excused, and VisitCastExpr will not report them.

  bool VisitCXXConstructExpr(clang::CXXConstructExpr* construction) override {
    if (WorksInEverySpace(*construction->getConstructor())) {
      for (const clang::Expr* argument : construction->arguments()) Excuse(argument);
    }
    return true;
  }

  bool VisitConditionalOperator(clang::ConditionalOperator* conditional) override {
    if (!conditional->getType()->isPointerType()) {
      Excuse(conditional->getTrueExpr());
      Excuse(conditional->getFalseExpr());
    }
    return true;
  }

  bool VisitCXXOperatorCallExpr(clang::CXXOperatorCallExpr* call) override {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    if (callee != nullptr && WorksInEverySpace(*callee)) {
      for (const clang::Expr* argument : call->arguments()) Excuse(argument);
    } else if (clang::isa_and_nonnull<clang::CXXMethodDecl>(callee)) {
      CheckObject(*call->getArg(0), *clang::cast<clang::CXXMethodDecl>(callee));
    }
    return true;
  }

  bool VisitCXXMemberCallExpr(clang::CXXMemberCallExpr* call) override {
    const clang::CXXMethodDecl* method = call->getMethodDecl();
    if (method == nullptr) return true;
    if (WorksInEverySpace(*method)) {
      Excuse(call->getImplicitObjectArgument());
    } else {
      CheckObject(*call->getImplicitObjectArgument(), *method);
    }
    return true;
  }

  bool VisitCastExpr(clang::CastExpr* cast) override {
    const clang::Expr& operand = *cast->getSubExpr();
    const bool of_object = cast->isGLValue() && operand.isGLValue();
    const bool of_pointer = cast->getType()->isPointerType() && operand.getType()->isPointerType();
    if ((!of_object && !of_pointer) || cast->isTypeDependent() || operand.isTypeDependent() ||
        excused_.contains(cast)) {
      return true;
    }
    const std::string_view from = SpaceReachedBy(operand, !of_object);
    const std::string_view to = SpaceReachedBy(*cast, !of_object);
    if (from != to) {
      Error(*cast, Concat("cannot convert from the ", from, " address space to ", to));
    }
    return true;
  }

 private:
  void Error(const clang::Decl& declaration, const std::string& message) {
    reporter_.Error(declaration.getLocation(), message);
  }
  void Error(const clang::Expr& expression, const std::string& message) {
    reporter_.Error(expression.getSourceRange(), message);
  }

  void CheckPointee(clang::TypeLoc pointee, clang::SourceLocation sigil, std::string_view what) {
    const QualType type = pointee.getType();
    // A deduced type may get its address space from a template argument or an initializer.
    const bool deduced = type->getAs<clang::TemplateTypeParmType>() != nullptr ||
                         type->getAs<clang::SubstTemplateTypeParmType>() != nullptr ||
                         type->getContainedAutoType() != nullptr;
    if (deduced || type->isFunctionType() || type.hasAddressSpace()) return;
    // In `thread int** p`, the keyword qualifies the int, and the outer pointer still needs one.
    const bool marked_before = thread_marks_.contains(pointee.getBeginLoc()) &&
                               !pointee.getUnqualifiedLoc().getAs<clang::PointerTypeLoc>();
    if (marked_before || thread_marks_.contains(sigil)) return;
    reporter_.Error(sigil, Concat("a ", what,
                                  " needs an address space: device, constant, "
                                  "threadgroup or thread"));
  }

  void CheckThreadgroupVariable(const clang::VarDecl& variable) {
    const auto* function = dyn_cast<clang::FunctionDecl>(variable.getDeclContext());
    if (function == nullptr || StageOf(*function) != "kernel") {
      Error(variable, "a threadgroup variable must be declared in a kernel");
    } else if (HasWrittenInitializer(variable)) {
      Error(variable, "a threadgroup variable cannot have an initializer");
    } else if (version_ < kFirstVersionWithThreadgroupMatrices && HoldsMatrix(variable.getType())) {
      Error(variable, "a matrix in a threadgroup variable needs MSL 3.0");
    }
  }

  void CheckLocalVariable(const clang::VarDecl& variable, std::string_view space) {
    if (!variable.isStaticLocal() && space != "thread") {
      Error(variable, Concat("a local variable cannot be in the ", space, " address space"));
    } else if (variable.isStaticLocal() && space != "constant" && !variable.isConstexpr()) {
      Error(variable, "a local variable cannot be static");
    }
  }

  void CheckProgramScopeVariable(const clang::VarDecl& variable, std::string_view space) {
    const QualType type = variable.getType();
    if (variable.isConstexpr() && AsLibraryClass(type, "sampler") != nullptr) return;
    if (space != "constant") {
      Error(variable, "a program-scope variable must be in the constant address space");
    } else if (FindAnnotation(variable, "function_constant") != nullptr) {
      if (!type->isArithmeticType() && !IsUnpackedVector(type)) {
        Error(variable, "a function constant must be a scalar or a vector");
      }
    } else if (variable.hasInit() && !variable.isTemplated() &&
               !variable.getInit()->isValueDependent() && !variable.hasConstantInitialization()) {
      Error(variable, "a program-scope variable needs a constant initializer");
    }
  }

  void CheckObject(const clang::Expr& converted, const clang::CXXMethodDecl& method) {
    const clang::Expr& object = *converted.IgnoreImpCasts();
    const std::string_view has = SpaceReachedBy(object, object.getType()->isPointerType());
    const std::string_view needs = NameOf(method.getMethodQualifiers().getAddressSpace());
    if (has == needs) return;
    Error(object, Concat("'", method.getNameAsString(), "' takes an object in the ", needs,
                         " address space, not ", has));
  }

  void Excuse(const clang::Expr* operand) {
    while (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(operand)) {
      excused_.insert(cast);
      operand = cast->getSubExpr();
    }
  }

  const ThreadMarks& thread_marks_;
  uint32_t version_;
  Reporter& reporter_;
  llvm::DenseSet<const clang::CastExpr*> excused_;
};

}  // namespace

void CheckLanguageRules(clang::ASTContext& context, const ThreadMarks& thread_marks,
                        uint32_t version, Reporter& reporter) {
  LanguageRules(thread_marks, version, reporter).TraverseAST(context);
}

}  // namespace refract::metal
