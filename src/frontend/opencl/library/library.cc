#include "frontend/opencl/library/library.h"

#include <utility>

#include "base/concat.h"
#include "base/error.h"
#include "ir/text/text.h"

namespace refract::opencl_library {
namespace {

// Returns a name like "exp_f32x4".
std::string OutlineName(const ir::Builder& builder, const Call& call) {
  const ir::Type type = builder.TypeInfo(call.arguments[0]);
  std::string name(call.name);
  if (type.is_handle()) return name;
  const ir::TypeId scalar = ir::Types::Scalar(type.scalar_kind, type.bits);
  Append(name, '_', ir::PrintType(builder.module(), scalar));
  if (type.is_vector()) Append(name, 'x', type.count);
  return name;
}

}  // namespace

ir::Value Library::Outline(ir::Builder& builder, const Call& call, Body body, Native native) {
  std::string key(call.name);
  for (const ir::Value argument : call.arguments)
    Append(key, ' ', builder.TypeOf(argument).index());
  ir::FunctionId& id = outlined_[std::move(key)];
  if (!id) {
    id = module_.AddFunction(OutlineName(builder, call), call.result);
    ir::Function& function = module_[id];
    function.span = builder.span();
    if (native == Native::kYes) {
      function.builtin = ir::Builtin::Named(module_.names, module_.names.Intern(call.name));
    }
    ir::ValueList parameters;
    for (const ir::Value argument : call.arguments) {
      const Name name = module_.names.Intern(std::string_view("xyzw").substr(parameters.size(), 1));
      parameters.push_back(function.AddParameter(builder.TypeOf(argument), name, builder.span()));
    }
    ir::Builder inner(module_, function);
    inner.SetSpan(builder.span());
    inner.Emit(ir::Op::kReturn, {body(inner, parameters)});
  }
  return builder.Call(id, call.arguments);
}

ir::Value Library::CallArchived(ir::Builder& builder, std::string_view name, ir::TypeId variant,
                                ir::Values arguments) {
  const auto import = [&](ir::TypeId type) {
    return importer_.Import(Concat(name, '_', ir::PrintType(module_, type)), builder.span());
  };
  ir::FunctionId callee = import(variant);
  if (!callee && variant == ir::kF16) callee = import(ir::kF32);
  if (!callee) Refuse(builder.span(), Concat("the builtin library has no function '", name, "'"));

  const ir::Function& function = module_[callee];
  ir::ValueList converted;
  for (size_t i = 0; i < arguments.size(); ++i) {
    converted.push_back(builder.Convert(function[function.parameters[i]].type, arguments[i]));
  }
  return builder.Call(callee, converted);
}

ir::Value Library::CallForEachLane(ir::Builder& builder, std::string_view name, ir::TypeId result,
                                   ir::Values arguments) {
  const ir::TypeId variant = module_.types.ScalarOf(builder.TypeOf(arguments[0]));
  return FromLanes(builder, result, [&](uint32_t lane) {
    ir::ValueList scalars;
    for (const ir::Value argument : arguments) scalars.push_back(Lane(builder, argument, lane));
    const ir::Value value = CallArchived(builder, name, variant, scalars);
    return builder.Convert(module_.types.ScalarOf(result), value);
  });
}

}  // namespace refract::opencl_library
