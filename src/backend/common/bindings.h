// What the targets with slots need in order to follow Options::bindings.
#pragma once

#include <optional>
#include <span>

#include "backend/common/interface.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract {

// Where the last of `remaps` that names the binding moves it, if any does.
std::optional<Binding> FindRemap(std::span<const BindingRemap> remaps, Binding from);

// Refuses an entry point in which two resources have one binding, or were moved to one slot.
void RequireDistinctPlaces(const ir::Module& module, const Interface& interface);

}  // namespace refract
