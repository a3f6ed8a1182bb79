#include "frontend/opencl/library/library.h"

#include <utility>

#include "base/concat.h"
#include "base/error.h"
#include "ir/text/text.h"

namespace refract::opencl_library {
namespace {

// Returns a name like "exp_f32x4".
std::string OutlineName(const ir::Builder& builder, const Call& call) {
  const ir::TypeId type = builder.TypeOf(call.arguments[0]);
  if (builder.types()[type].is_handle()) return std::string(call.name);
  return Concat(call.name, '_', ir::TypeInName(builder.module(), type));
}

// The function of source/ that rounds a float or a double to the encoding of a narrower format.
std::string_view Encoder(Rounding rounding) {
  if (rounding == Rounding::kTowardZero) return "EncodeTowardZero";
  if (rounding == Rounding::kUpward) return "EncodeUpward";
  if (rounding == Rounding::kDownward) return "EncodeDownward";
  return "EncodeToNearest";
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

ir::Value Library::Encode(ir::Builder& builder, ir::Value x, uint32_t width, Rounding rounding) {
  const ir::TypeId scalar = ir::Types::Scalar(ir::TypeKind::kUnsigned, width);
  const auto encode = [&](ir::Builder& at, ir::Values lane) {
    return CallForEachLane(at, Encoder(rounding), scalar, {lane[0], module_.I32(width)});
  };
  // The text targets have a conversion of their own for this case.
  const bool is_builtin = builder.TypeInfo(x).bits == 32 && width == 16 && IsToNearest(rounding);
  return FromLanes(builder, module_.types.WithScalar(builder.TypeOf(x), scalar),
                   [&](uint32_t index) {
                     const ir::ValueList lane = {Lane(builder, x, index)};
                     return is_builtin ? Outline(builder, {"encode_half", scalar, lane}, encode)
                                       : encode(builder, lane);
                   });
}

}  // namespace refract::opencl_library
