// An entry point's attributes, inputs and outputs. In the IR it has neither parameters nor a
// result: built-in inputs are ops, and the rest are globals of its own.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

std::optional<Stage> StageOf(const Ast& ast, const Declaration& function);
std::string_view StageName(Stage stage);

// Fails if an ordinary function has an attribute that is meant for entry points.
void ForbidEntryAttributes(Context& context, const Declaration& function);

// Gives the parameters, whose types are known, their values. Returns a global for each output.
std::vector<ir::GlobalId> DeclareEntryPoint(Context& context, const Declaration& function,
                                            TypeId result);

// What `return value` does in an entry point, before it returns.
void StoreOutputs(Context& context, std::span<const ir::GlobalId> outputs, const Operand& value);

}  // namespace refract::wgsl
