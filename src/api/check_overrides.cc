#include "api/check_overrides.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "api/outline.h"
#include "api/pipeline.h"
#include "api/reflect.h"

namespace refract {
namespace {

void RequireSameProgram(bool holds) {
  if (holds) return;
  Refuse(DiagnosticCode::kInvalidOptions, {},
         "the reflection was made from another program, or from another variant of it");
}

void CopyValues(const std::vector<Override>& checked, std::vector<Override>& kept,
                Diagnostics& diagnostics) {
  for (size_t index = 0; index < kept.size(); ++index) {
    if (kept[index].is_kept) {
      kept[index].value = checked[index].value;
      kept[index].bits = checked[index].bits;
    } else if (checked[index].value != kept[index].value) {
      diagnostics.Error(DiagnosticCode::kInvalidOverride, {}, "override '", kept[index].name,
                        "' was not kept, so the code already has its value");
    }
  }
}

// Returns the size of each workgroup variable, by its name.
std::map<std::string_view, uint32_t> WorkgroupVariables(const ir::Module& module) {
  std::map<std::string_view, uint32_t> sizes;
  for (const GlobalId id : module.interface.source_globals) {
    const ir::Type pointer = module.types[module[id].type];
    if (pointer.space == Space::kWorkgroup)
      sizes[module.names[module[id].name]] = module.types[pointer.element].size;
  }
  return sizes;
}

void CopySizes(const EntryPoint& checked, const std::map<std::string_view, uint32_t>& variables,
               std::vector<EntryPoint>& kept) {
  const auto entry = std::ranges::find(kept, checked.name, &EntryPoint::name);
  RequireSameProgram(entry != kept.end());
  entry->workgroup_size = checked.workgroup_size;
  entry->subgroup_size = checked.subgroup_size;
  for (HiddenArgument& hidden : entry->hidden_arguments) {
    if (!hidden.array) continue;
    RequireSameProgram(variables.contains(hidden.array->name));
    hidden.size = variables.at(hidden.array->name);
  }
}

}  // namespace

Options OptionsForCheck(Options options, const Reflection* kept) {
  options.keep_overrides = false;
  if (options.target == Target::kObject) options.target = Target::kIr;  // An object has no module.
  if (kept == nullptr) return options;
  if (options.entry_point.empty() && kept->entry_points.size() == 1)
    options.entry_point = kept->entry_points.front().name;
  // A later value overrules an earlier one, so CopyValues sees a host's attempt to change one.
  std::vector<OverrideValue> values;
  for (const Override& declared : kept->overrides) {
    if (!declared.is_kept && declared.value) values.push_back({declared.name, *declared.value});
  }
  options.overrides.insert(options.overrides.begin(), values.begin(), values.end());
  return options;
}

Status CheckOverrides(ParsedProgram program, const Options& options, const Reflection* kept,
                      Diagnostics& diagnostics, Result& out) {
  ir::Module& module = *program.module;
  Reflection outline = Outline(module, options, diagnostics.sources());
  RequireSameProgram(kept == nullptr || std::ranges::equal(outline.overrides, kept->overrides, {},
                                                           &Override::name, &Override::name));
  ir::Run(kCommonPipeline, module, options, diagnostics);
  if (diagnostics.has_errors()) return Status::kRejected;
  out.included_files = std::move(program.included_files);
  const std::map<std::string_view, uint32_t> variables = WorkgroupVariables(module);
  out.reflection = Reflect(module, std::move(outline), std::move(program.kernels));
  if (kept == nullptr) return Status::kOk;

  const Reflection checked = std::exchange(out.reflection, *kept);
  CopyValues(checked.overrides, out.reflection.overrides, diagnostics);
  for (const EntryPoint& entry : checked.entry_points)
    CopySizes(entry, variables, out.reflection.entry_points);
  return diagnostics.has_errors() ? Status::kRejected : Status::kOk;
}

}  // namespace refract
