// Checks an entry point's attributes, inputs and outputs. In the IR an entry point has neither
// parameters nor a result: its built-in inputs are ops, and its other inputs and outputs are
// globals.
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

// Declares the entry point and reads its inputs into its parameters, whose types must have been
// checked already. Returns a global for each output.
std::vector<ir::GlobalId> DeclareEntryPoint(Context& context, const Declaration& function,
                                            TypeId result);

// Stores the value that an entry point returns into its output globals.
void StoreOutputs(Context& context, std::span<const ir::GlobalId> outputs, const Operand& value);

}  // namespace refract::wgsl
