#pragma once

// Small tools with which the checks are built.

#include <initializer_list>
#include <string_view>
#include <utility>

#include "ir/builder.h"

namespace refract::passes::debug {

// Adds a variable that starts as zero in each invocation.
inline Value AddPrivate(ir::Module& module, std::string_view name, TypeId type) {
  return module.AddGlobal({.name = module.names.InternOwn(name),
                           .type = module.types.Pointer(Space::kPrivate, type),
                           .initializer = module.Zero(type)});
}

using Parameters = std::initializer_list<std::pair<std::string_view, TypeId>>;

// Adds a function whose code `body(builder, parameters)` emits, unless `id` names it already.
template <typename Body>
FunctionId DefineOnce(FunctionId& id, ir::Module& module, std::string_view name, TypeId result,
                      Parameters parameters, Body body) {
  if (id) return id;
  id = module.AddFunction(name, result);
  ValueList values;
  for (const auto& [parameter, type] : parameters) {
    values.push_back(module[id].AddParameter(type, module.names.Intern(parameter)));
  }
  Builder builder(module, module[id]);
  body(builder, values);
  return id;
}

inline void ReturnIf(Builder& builder, Value condition, Values result = {}) {
  builder.IfThen(condition, [&] { builder.Emit(Op::kReturn, result); });
}

// Combines a vector of bools with `any` or `all`. A scalar is returned as it is.
inline Value Combine(Builder& builder, Op op, Value bools) {
  return builder.TypeInfo(bools).is_vector() ? builder.Emit(op, {bools}) : bools;
}

// Makes the instruction run only if the condition holds. Otherwise its result is zero.
inline void RunOnlyIf(Builder& builder, InstId inst, Value condition) {
  ir::Function& function = builder.function();
  const ir::Inst record = function[inst];
  builder.MoveBefore(inst);
  if (record.type == ir::kVoid) {
    return function.Place(inst, function.first_block(builder.If(condition)));
  }
  const auto run = [&] {
    return builder.Emit(record.op, record.type, function.operands(inst), record.flags);
  };
  const auto skip = [&] { return builder.module().Zero(record.type); };
  function.Replace(inst, builder.IfElse(condition, record.type, run, skip));
}

}  // namespace refract::passes::debug
