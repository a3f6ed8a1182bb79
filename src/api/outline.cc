#include "api/outline.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "backend/common/describe_interface.h"
#include "base/reachable_labels.h"
#include "base/sort.h"
#include "ir/analysis.h"
#include "passes/common/symbolic_constants.h"
#include "passes/shader/substitute_overrides.h"

namespace refract {
namespace {

// JSON has no infinity or NaN, which only a SPIR-V source can have as a default.
std::optional<double> NumberOf(const ir::Module& module, Value scalar) {
  if (const auto real = module.FloatOf(scalar)) return std::isfinite(*real) ? real : std::nullopt;
  const std::optional<int64_t> integer = module.IntegerOf(scalar);
  if (!integer) return std::nullopt;
  return module.TypeOf(scalar) == ir::kU64 ? static_cast<double>(static_cast<uint64_t>(*integer))
                                           : static_cast<double>(*integer);
}

// Returns each override's index in the reflection, which has none for one that WESL hides.
std::vector<std::optional<uint32_t>> DescribeOverrides(ir::Module& module, const Options& options,
                                                       SourceSet& sources, Reflection& outline) {
  Diagnostics unreported(sources);
  std::map<uint32_t, Value> given =
      passes::ConvertGivenValues(module, options.overrides, unreported);
  const std::vector<uint32_t> ids = passes::SpecializationIds(module);
  const bool has_slots = options.target == Target::kSpirv ||
                         options.target == Target::kSpirvAssembly || options.target == Target::kMsl;
  std::vector<std::optional<uint32_t>> indices(module.overrides.size());
  for (uint32_t index = 0; index < module.overrides.size(); ++index) {
    const ir::Override& declared = module.overrides[index];
    if (module.names.IsOwn(declared.name)) continue;
    const Value value = given[index];
    Override described = {.name = std::string(module.names[declared.name]),
                          .id = declared.id,
                          .type = DescribeScalar(declared.type),
                          .has_default = static_cast<bool>(declared.initializer),
                          .default_value = NumberOf(module, declared.initializer),
                          .value = NumberOf(module, value),
                          .is_kept = options.keep_overrides && !value};
    if (value) described.bits = static_cast<uint32_t>(module.constants[value.constant()].bits);
    if (described.is_kept && has_slots)
      described.slot = {.kind = Slot::Kind::kSpecialization, .index = ids[index]};
    indices[index] = static_cast<uint32_t>(outline.overrides.size());
    outline.overrides.push_back(std::move(described));
  }
  return indices;
}

// Finds the symbolic constants that each function mentions, directly or through its callees.
ReachableLabels<FunctionId, ir::ConstantId> FindSymbolicUses(const ir::Module& module,
                                                             std::span<const FunctionId> roots) {
  ReachableLabels<FunctionId, ir::ConstantId> uses;
  for (const FunctionId id : ir::CallGraph(module).From(roots).functions) {
    const ir::Function& function = module[id];
    std::vector<ir::ConstantId> constants;
    std::vector<FunctionId> callees;
    const auto note = [&](Value value) {
      if (module.IsSymbolic(value)) constants.push_back(value.constant());
    };
    for (const ir::Requirement& requirement : function.requirements) note(requirement.condition);
    for (const InstId inst : function.AllInsts()) {
      for (const Value operand : function.operands(inst)) {
        note(operand);
        if (operand.function()) callees.push_back(operand.function());
        if (!operand.global()) continue;
        note(module[operand.global()].initializer);
        note(module.types[module.types.Pointee(module.TypeOf(operand))].override_count);
      }
    }
    SortUnique(callees);
    uses.Add(id, constants, callees);
  }
  return uses;
}

std::vector<uint32_t> OverridesOf(const ir::Module& module, const ir::EntryPoint& entry,
                                  std::span<const ir::ConstantId> mentioned,
                                  std::span<const std::optional<uint32_t>> indices) {
  std::vector<uint32_t> found;
  passes::SymbolicMap visited(module);
  const auto visit = [&](Value root) {
    visited.Map(root, [&](ir::ConstantId id, const ValueList& /*parts*/) {
      const ir::Constant constant = module.constants[id];
      if (constant.kind == ir::ConstantKind::kOverride && indices[constant.bits])
        found.push_back(*indices[constant.bits]);
      return Value(id);
    });
  };
  std::ranges::for_each(mentioned, visit);
  std::ranges::for_each(entry.workgroup_size, visit);
  visit(entry.subgroup_size);
  Sort(found);
  return found;
}

void DescribeConstants(ir::Module& module, Reflection& outline) {
  SortBy(module.named_constants,
         [](const ir::ConstantUse& constant) { return constant.span.begin; });
  outline.constants.reserve(module.named_constants.size());
  for (const ir::ConstantUse& constant : module.named_constants) {
    const TypeId id = module.TypeOf(constant.value);
    const ir::Type type = module.types[id];
    if (!type.is_scalar() && !type.is_vector()) continue;
    NamedConstant& described = outline.constants.emplace_back();
    described.name = module.names[constant.name];
    described.type = DescribeScalar(module.types.ScalarOf(id));
    for (uint32_t lane = 0; lane < type.lanes(); ++lane)
      described.values.push_back(NumberOf(module, module.Element(constant.value, lane)).value());
  }
}

}  // namespace

Reflection Outline(ir::Module& module, const Options& options, SourceSet& sources) {
  Reflection outline;
  DescribeConstants(module, outline);
  std::vector<const ir::EntryPoint*> chosen;
  std::vector<FunctionId> roots;
  for (const ir::EntryPoint& entry : module.entry_points) {
    const std::string_view name = module.names[entry.name];
    if (!options.entry_point.empty() && name != options.entry_point) continue;
    outline.entry_points.push_back({.name = std::string(name), .stage = entry.stage});
    chosen.push_back(&entry);
    roots.push_back(entry.function);
  }
  if (module.overrides.empty()) return outline;

  const auto indices = DescribeOverrides(module, options, sources, outline);
  ReachableLabels<FunctionId, ir::ConstantId> uses = FindSymbolicUses(module, roots);
  for (size_t index = 0; index < chosen.size(); ++index) {
    outline.entry_points[index].overrides =
        OverridesOf(module, *chosen[index], uses.From(roots[index]), indices);
  }
  return outline;
}

}  // namespace refract
