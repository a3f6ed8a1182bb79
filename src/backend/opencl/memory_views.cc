#include "backend/opencl/memory_views.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "ir/type_parts.h"

namespace refract::opencl {
namespace {

using ir::InstId;
using ir::Op;
using ir::Space;
using ir::TypeId;

// C lets an integer be read with either sign.
bool IsSameForAliasing(const ir::Types& types, TypeId a, TypeId b) {
  const auto is_integer = [&](TypeId id) {
    return types[id].is_scalar() && types[id].of_integers();
  };
  return a == b || (is_integer(a) && is_integer(b) && types[a].bits == types[b].bits);
}

// The types of the `global` pointers that the source's kernel takes, but for those to bytes, which
// may overlap anything.
std::vector<ir::Type> BuffersOf(const ir::Module& module, const ir::EntryPoint& kernel) {
  const ir::Function& function = module[kernel.function];
  std::vector<ir::Type> buffers;
  for (size_t at = 0; at + kernel.hidden_parameters.size() < function.parameters.size(); ++at) {
    const ir::Type type = module.types[function[function.parameters[at]].type];
    if (!type.is_pointer() || type.space != Space::kStorage) continue;
    if (type.element != ir::kVoid && type.element != ir::kI8 && type.element != ir::kU8) {
      buffers.push_back(type);
    }
  }
  return buffers;
}

// The types whose bytes can be seen as something else.
std::vector<TypeId> FindExposedTypes(const ir::Module& module) {
  const ir::Types& types = module.types;
  std::vector<TypeId> exposed;
  for (const ir::FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    for (const InstId inst : function.AllInsts()) {
      const Op op = function.op(inst);
      const TypeId to = function[inst].type;
      if (types[to].is_pointer() && types.IsUnion(types.Pointee(to)))
        exposed.push_back(types.Pointee(to));
      if (op != Op::kPointerCast && op != Op::kPointerToInteger && op != Op::kIntegerToPointer)
        continue;
      const TypeId from = module.TypeOf(function, function.operand(inst, 0));
      if (op == Op::kPointerCast &&
          (types.Pointee(from) == types.Pointee(to) || text::IsArrayDecay(types, from, to))) {
        continue;
      }
      if (op != Op::kPointerToInteger) exposed.push_back(types.Pointee(to));
      if (op != Op::kIntegerToPointer) exposed.push_back(types.Pointee(from));
    }
  }
  for (const ir::GlobalId id : module.globals) {
    const TypeId type = types.Pointee(module[id].type);
    if (types.IsUnion(type)) exposed.push_back(type);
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
      // It is enough that one of two accesses may alias.
      if (std::ranges::any_of(buffers, differs))
        AddWithParts(module.types, written.element, plan.punned);
    }
  }
}

std::string RequirePointerSizes(const ir::Module& module) {
  // Some GPUs have narrow pointers only to their small memories.
  constexpr auto kSpaces =
      std::to_array<std::pair<std::string_view, Space>>({{"global", Space::kStorage},
                                                         {"constant", Space::kConstant},
                                                         {"local", Space::kWorkgroup},
                                                         {"private", Space::kFunction}});
  const std::vector<TypeId> exposed = FindExposedTypes(module);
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
