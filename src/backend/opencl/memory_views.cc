#include "backend/opencl/memory_views.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "ir/type_parts.h"

namespace refract::opencl {
namespace {

// C's aliasing rules let an integer be accessed as either signed or unsigned.
bool IsSameForAliasing(const ir::Types& types, TypeId a, TypeId b) {
  const auto is_integer = [&](TypeId id) {
    return types[id].is_scalar() && types[id].of_integers();
  };
  return a == b || (is_integer(a) && is_integer(b) && types[a].bits == types[b].bits);
}

// Returns the types of the kernel's `global` pointer parameters. It leaves out hidden arguments,
// and pointers to bytes or void, which may alias anything already.
std::vector<ir::Type> BuffersOf(const ir::Module& module, const ir::EntryPoint& kernel) {
  const ir::Function& function = module[kernel.function];
  std::vector<ir::Type> buffers;
  for (const ir::Argument& argument : kernel.arguments) {
    if (argument.role || !argument.value.inst()) continue;
    const ir::Type type = module.types[function[argument.value.inst()].type];
    if (!type.is_pointer() || type.space != Space::kStorage) continue;
    if (type.element != ir::kVoid && type.element != ir::kI8 && type.element != ir::kU8) {
      buffers.push_back(type);
    }
  }
  return buffers;
}

// Returns the types whose bytes the host, a cast or a union can see.
std::vector<TypeId> FindExposedTypes(const ir::Module& module, const text::TypePlan& plan) {
  const ir::Types& types = module.types;
  std::vector<TypeId> exposed;
  for (uint32_t index = 0; index < types.size(); ++index) {
    if (plan.exposed.Get(TypeId(index))) exposed.emplace_back(index);
  }
  for (const ir::EntryPoint& kernel : module.entry_points) {
    const ir::Function& function = module[kernel.function];
    for (const InstId parameter : function.parameters) {
      const TypeId type = function[parameter].type;
      exposed.push_back(types[type].is_pointer() ? types.Pointee(type) : type);
    }
  }
  return exposed;
}

}  // namespace

void LetArgumentsOverlap(const ir::Module& module, text::TypePlan& plan) {
  for (const ir::EntryPoint& kernel : module.entry_points) {
    const std::vector<ir::Type> buffers = BuffersOf(module, kernel);
    for (const ir::Type& written : buffers) {
      if (written.access == ir::Access::kRead) continue;
      const auto differs = [&](const ir::Type& other) {
        return !IsSameForAliasing(module.types, written.element, other.element);
      };
      // Marking the written type is enough, since only one of two accesses needs may_alias.
      if (std::ranges::any_of(buffers, differs))
        AddWithParts(module.types, written.element, plan.punned);
    }
  }
}

std::string RequirePointerSizes(const ir::Module& module, const text::TypePlan& plan) {
  // Each space is checked separately, because some GPUs use narrow pointers only for their small
  // memories.
  constexpr auto kSpaces =
      std::to_array<std::pair<std::string_view, Space>>({{"global", Space::kStorage},
                                                         {"constant", Space::kConstant},
                                                         {"local", Space::kWorkgroup},
                                                         {"private", Space::kFunction}});
  const std::vector<TypeId> exposed = FindExposedTypes(module, plan);
  std::string text;
  for (const auto& [name, space] : kSpaces) {
    auto holds_pointer = ir::HasPointerInto(module.types, space);
    if (std::ranges::none_of(exposed, std::ref(holds_pointer))) continue;
    Append(text, "typedef char rf_needs_64_bit_", name, "_pointers[sizeof(", name,
           " char*) == 8 ? 1 : -1];\n");
  }
  return text.empty() ? text : text + '\n';
}

}  // namespace refract::opencl
