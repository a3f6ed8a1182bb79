#include <algorithm>
#include <optional>

#include "base/concat.h"
#include "frontend/opencl/emit/intrinsics.h"
#include "frontend/opencl/emit/operators.h"
#include "frontend/opencl/function_lowering.h"

namespace refract::opencl {
namespace {

using clang::Expr;
using llvm::dyn_cast;

bool TakesSampler(const clang::FunctionDecl& callee, size_t index) {
  return index < callee.getNumParams() && callee.parameters()[index]->getType()->isSamplerT();
}

// Whether the callee is the builtin to_global, to_local or to_private. Before OpenCL C 2.0 a
// program may use these names for its own functions.
bool ConvertsGenericPointer(const clang::FunctionDecl& callee) {
  return callee.getIdentifier()->getBuiltinID() != 0 &&
         llvm::is_contained({"to_global", "to_local", "to_private"}, callee.getName());
}

}  // namespace

Value FunctionLowering::Call(const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr) Unsupported("calling a block or a function pointer");
  const std::string_view name = callee->getName();
  const clang::FunctionDecl* definition = program_.linker().DefinitionOf(*callee);
  if (definition == nullptr) {
    if (name.starts_with("__builtin_")) return CallClangBuiltin(call);
    if (ConvertsGenericPointer(*callee)) {
      return Cast(builder_, TypeFor(call.getType()), ValueOf(*call.getArg(0)));
    }
    if (name == "printf" && call.getNumArgs() != 0) return CallPrintf(call);
    if (callee->isVariadic()) Unsupported(Concat("'", name, "'"));
    if (!callee->getFirstDecl()->isImplicit()) {  // A source may repeat a builtin's prototype.
      Refuse(DiagnosticCode::kLink, builder_.span(), "'", name, "' is declared but never defined");
    }
  }
  const TypeId result = TypeFor(call.getType());
  ir::ValueList arguments;
  for (const Expr* argument : call.arguments()) {
    // Clang does not convert an integer variable that is passed as a sampler.
    const bool is_sampler = TakesSampler(*callee, arguments.size());
    const Value given = ValueOf(*argument);
    arguments.push_back(is_sampler ? Cast(builder_, ir::kU32, given) : given);
  }
  const Value value = definition != nullptr ? CallDefinition(*definition, arguments, result)
                                            : CallBuiltin(name, arguments, result);
  return result == ir::kVoid ? Value() : Cast(builder_, result, value);
}

Value FunctionLowering::CallDefinition(const clang::FunctionDecl& callee, ir::ValueList arguments,
                                       TypeId result) {
  SmallVector<TypeId> types;
  for (const Value argument : arguments) types.push_back(builder_.TypeOf(argument));
  const ir::FunctionId id = program_.FunctionFor(callee, types);
  const ir::Function& function = module_[id];

  // Pointees may differ, because a struct that is incomplete in this unit may be complete in the
  // callee's.
  const auto agree = [&](TypeId a, TypeId b) {
    const ir::Type first = module_.types[a];
    const ir::Type second = module_.types[b];
    return a == b || (first.is_pointer() && second.is_pointer() && first.space == second.space);
  };
  const auto type_of = [&](ir::InstId parameter) { return function[parameter].type; };
  if (!agree(result, function.result_type) ||
      !std::ranges::equal(types, function.parameters, agree, {}, type_of)) {
    Refuse(DiagnosticCode::kLink, builder_.span(), "'", callee.getNameAsString(),
           "' is defined with other types than it is declared with");
  }
  for (size_t index = 0; index < arguments.size(); ++index) {
    arguments[index] = Cast(builder_, type_of(function.parameters[index]), arguments[index]);
  }
  return builder_.Call(id, arguments);
}

Value FunctionLowering::CallBuiltin(std::string_view name, ir::Values arguments, TypeId result) {
  std::optional<Value> value = EmitIntrinsic(builder_, program_.launch_shape(), name, arguments);
  if (!value) value = program_.builtins().Emit(builder_, {name, result, arguments});
  if (!value) Unsupported(Concat("the builtin '", name, "'"));
  return *value;
}

// C promotes a float argument to double. We undo that, so that printing a float works on a device
// without doubles.
Value FunctionLowering::CallPrintf(const clang::CallExpr& call) {
  ir::ValueList arguments;
  for (const Expr* argument : call.arguments()) {
    const auto* promotion = dyn_cast<clang::ImplicitCastExpr>(argument);
    const bool widens = promotion != nullptr && promotion->getCastKind() == clang::CK_FloatingCast;
    arguments.push_back(ValueOf(widens ? *promotion->getSubExpr() : *argument));
  }
  return program_.printf_calls().Call(builder_, arguments);
}

}  // namespace refract::opencl
