#include "ir/interface.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/sort.h"
#include "ir/analysis.h"
#include "ir/module.h"

namespace refract::ir {

bool Argument::is_for_target() const {
  return role && role != Role::kPrintfBuffer && role != Role::kProgramData &&
         role != Role::kProgramSetup && role != Role::kImageFormat && role != Role::kImageAlias &&
         role != Role::kLaunchPart;
}

void AddHiddenArgument(EntryPoint& entry, const Argument& argument) {
  // The target's own arguments come first, so that a call of printf does not move them in a block.
  const auto place = std::ranges::find_if(entry.arguments, [&](const Argument& other) {
    return argument.is_for_target() && other.role && !other.is_for_target();
  });
  entry.arguments.insert(place, argument);
}

GlobalId AddHiddenVariable(Module& module, const Global& global, Argument argument) {
  const GlobalId id = module.AddGlobal(global);
  argument.value = id;
  module.interface.variables[id] = argument;
  return id;
}

void AddReachedVariables(Module& module) {
  const std::vector<CallGraph::Uses> uses = CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    EntryPoint& entry = module.entry_points[index];
    std::vector<Argument> reached;
    for (const GlobalId id : uses[index].globals) {
      if (!RoleOf(module, id) || FindArgument(entry, id)) continue;
      reached.push_back(module.interface.variables.at(id));
    }
    SortBy(reached, [](const Argument& argument) {
      return std::pair(argument.resource, argument.value.global());
    });
    for (const Argument& argument : reached) AddHiddenArgument(entry, argument);
  }
}

std::optional<Role> RoleOf(const Module& module, GlobalId global) {
  const auto found = module.interface.variables.find(global);
  return found == module.interface.variables.end() ? std::nullopt : found->second.role;
}

std::optional<uint32_t> FindArgument(const EntryPoint& entry, Value value) {
  const auto found = std::ranges::find(entry.arguments, value, &Argument::value);
  if (found == entry.arguments.end()) return std::nullopt;
  return static_cast<uint32_t>(found - entry.arguments.begin());
}

}  // namespace refract::ir
