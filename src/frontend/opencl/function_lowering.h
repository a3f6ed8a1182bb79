#pragma once

#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <llvm/ADT/DenseMap.h>

#include <optional>
#include <vector>

#include "base/budget.h"
#include "frontend/opencl/emit/place.h"
#include "frontend/opencl/program.h"
#include "frontend/opencl/usage.h"
#include "ir/builder.h"
#include "ir/gotos/gotos.h"

namespace refract::opencl {

// Walks one function's AST, and emits its body. Throws a Refusal for what cannot be lowered.
class FunctionLowering {
 public:
  FunctionLowering(Program& program, const clang::FunctionDecl& definition, ir::Function& function);

  void Lower();

 private:
  // While a Visit exists, new instructions and errors get the node's location. Visits also count
  // the depth of recursion, and limit it.
  class Visit {
   public:
    Visit(FunctionLowering& lowering, const clang::Stmt& node);
    ~Visit();

   private:
    FunctionLowering& lowering_;
    Span outer_span_;
    bool passes_value_on_;  // The node is a name or a cast, so a constant in it reaches its parent.
  };

  // An enclosing loop or switch, which `break` or `continue` may leave.
  struct Construct {
    enum Kind : uint8_t { kLoop, kLoopHeader, kSwitch } kind;
    ir::Gotos::LabelId end;  // The label after a switch that is lowered to gotos.
  };

  // The statements from one run of case labels to the next.
  struct Arm {
    ir::ValueList labels;
    bool is_default = false;
    std::vector<const clang::Stmt*> statements;
  };

  // statements.cc

  void Statement(const clang::Stmt* statement, ir::Flags loop_hints = ir::Flags::kNone);
  void If(const clang::IfStmt& statement);
  void Loop(const clang::Expr* condition, const clang::Stmt* body, const clang::Expr* step,
            ir::Flags hints);
  void DoWhile(const clang::DoStmt& statement, ir::Flags hints);
  void BreakUnless(const clang::Expr& condition);
  void Switch(const clang::SwitchStmt& statement);
  void FallThroughArms(std::span<const Arm> arms, ir::Value selector);
  void SwitchWithGotos(const clang::SwitchStmt& statement, ir::Value selector,
                       Budget& range_values);
  ir::ValueList CaseLabels(const clang::SwitchCase& label, ir::TypeId type, Budget& range_values);
  void Break();
  void Continue();
  void Return(const clang::Expr* value);
  void Goto(ir::Gotos::LabelId label);
  ir::Gotos::LabelId LabelFor(const void* node);
  ir::Value StatementExpression(const clang::StmtExpr& expr);
  template <typename Emit>
  void Inside(Construct construct, Emit emit);
  template <typename Emit>
  void Leave(size_t outermost, Emit emit);

  // initializers.cc

  void Declare(const clang::VarDecl& variable);
  ir::Value InitializerList(const clang::InitListExpr& list);
  template <typename Visitor>
  void ForEachElement(const clang::InitListExpr& list, Visitor visit);
  void StoreElements(const Place& place, const clang::InitListExpr& list);
  ir::Value OverriddenValue(const clang::DesignatedInitUpdateExpr& update);
  void Override(const Place& place, const clang::InitListExpr& list);

  // places.cc

  void Bind(const clang::VarDecl& variable, ir::Value initial);
  ir::Value Variable(ir::TypeId type, ir::Value initial, bool hoist = false);
  Place PlaceOf(const clang::Expr& expr);
  Place VariablePlace(const clang::DeclRefExpr& reference);
  Place MemberPlace(const clang::MemberExpr& member);
  Place SubscriptPlace(const clang::ArraySubscriptExpr& subscript);
  Place SwizzlePlace(const clang::ExtVectorElementExpr& swizzle);
  Place PointeePlace(const clang::Expr& pointer);
  Place Dereference(ir::Value pointer, clang::QualType pointee);
  Place InMemory(Place place);
  ir::Value FirstElement(const Place& array, clang::QualType array_type);
  ir::Value Read(const clang::Expr& expr);

  // expressions.cc

  // Returns a value of the expression's type, or an absent value if that type is void.
  ir::Value ValueOf(const clang::Expr& expr);
  ir::Value Compute(const clang::Expr& expr);
  // Returns whether the expression is nonzero, as a bool or a vector of bools.
  ir::Value Truth(const clang::Expr& expr);
  void Discard(const clang::Expr* expr);
  ir::Value Conversion(const clang::CastExpr& cast);
  ir::Value Unary(const clang::UnaryOperator& unary);
  ir::Value Increment(const clang::UnaryOperator& unary);
  ir::Value BinaryOperation(const clang::BinaryOperator& binary);
  ir::Value CompoundAssignment(const clang::CompoundAssignOperator& assignment);
  ir::Value Logical(const clang::BinaryOperator& binary);
  ir::Value Conditional(const clang::AbstractConditionalOperator& conditional);
  const clang::BinaryOperator* FusableProduct(const clang::BinaryOperator& sum,
                                              const clang::Expr& term) const;
  ir::Value MultiplyAdd(ir::Value left, ir::Value right, ir::Value addend);

  // calls.cc

  ir::Value Call(const clang::CallExpr& call);
  ir::Value CallDefinition(const clang::FunctionDecl& callee, ir::ValueList arguments,
                           ir::TypeId result);
  ir::Value CallBuiltin(std::string_view name, ir::Values arguments, ir::TypeId result);
  ir::Value CallPrintf(const clang::CallExpr& call);

  // clang_builtins.cc

  ir::Value CallClangBuiltin(const clang::CallExpr& call);
  ir::Value CallMemoryBuiltin(const clang::CallExpr& call, bool copies);
  ir::Value CallBitBuiltin(std::string_view stem, ir::Value x);

  ir::TypeId TypeFor(clang::QualType type) {
    return program_.types().ValueType(type, builder_.span());
  }
  ir::TypeId MemoryTypeFor(clang::QualType type) {
    return program_.types().MemoryType(type, builder_.span());
  }
  [[noreturn]] void Unsupported(std::string_view what) const;

  Program& program_;
  ir::Module& module_;
  const clang::FunctionDecl& definition_;
  TranslationUnit& unit_;
  ir::Function& function_;
  ir::Builder builder_;
  const Usage usage_;
  const ir::Flags float_flags_;

  llvm::DenseMap<const clang::VarDecl*, Place> variables_;
  llvm::DenseMap<const clang::OpaqueValueExpr*, ir::Value> opaque_values_;
  ir::InstId last_hoisted_;
  std::optional<ir::Gotos> gotos_;
  llvm::DenseMap<const void*, ir::Gotos::LabelId> labels_;  // Keyed by LabelDecl or SwitchCase.
  std::vector<Construct> constructs_;
  ir::BlockId expression_block_;  // The block that holds the innermost statement expression.
  uint32_t depth_ = 0;
};

}  // namespace refract::opencl
