#include "host/wgsl_outline.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/diagnostics.h"
#include "base/error.h"
#include "frontend/wesl/frontend.h"
#include "frontend/wgsl/frontend.h"
#include "ir/analysis.h"
#include "refract/pipeline.h"

namespace refract::host {
namespace {

std::optional<ir::Module> Lower(const SourceFile& file, const Options& options,
                                SourceSet& sources) {
  Diagnostics ignored(sources);
  try {
    if (file.language == Language::kWesl)
      return wesl::Lower(file.source(), options, ignored).module;
    return wgsl::Lower(sources.Add(file.name, file.text, LineBreaks::kUnicode), options, ignored);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

Span SpanOfInput(const ir::Module& module, std::string_view entry_point, uint32_t location) {
  const auto entry = std::ranges::find_if(module.entry_points, [&](const ir::EntryPoint& other) {
    return module.names[other.name] == entry_point;
  });
  for (const ir::GlobalId id : ir::CallGraph(module).From(entry->function).globals) {
    const ir::Global& global = module[id];
    if (module.types[global.type].space == ir::Space::kInput && global.varying.location == location)
      return global.span;
  }
  return module[entry->function].span;
}

}  // namespace

std::optional<WgslOutline> OutlineWgsl(const SourceFile& file, const Options& options) {
  SourceSet sources;
  const std::optional<ir::Module> module = Lower(file, options, sources);
  if (!module) return std::nullopt;
  WgslOutline outline;
  for (const ir::EntryPoint& entry : module->entry_points) outline.stages.push_back(entry.stage);
  for (const ir::GlobalId id : module->globals) {
    const ir::Global& global = (*module)[id];
    outline.writes_depth = outline.writes_depth || ir::IsDepth(global.varying.role);
    if (!global.binding) continue;
    outline.resources.push_back(*global.binding);
    const ir::Type type = module->types[module->types.Pointee(global.type)];
    if (type.kind == ir::TypeKind::kTexture && type.texture.kind == ir::TextureClass::kExternal) {
      outline.external_textures.push_back(*global.binding);
    }
  }
  return outline;
}

std::vector<Diagnostic> FindStageMismatches(const Reflection& vertex, Reflection fragment,
                                            const SourceFile& fragment_file,
                                            const Options& options) {
  SourceSet sources;
  Diagnostics diagnostics(sources);
  std::optional<ir::Module> module;
  EntryPoint& entry = fragment.entry_points.front();
  // Merging with one input at a time shows which input an error is about.
  for (const StageVariable& input : std::exchange(entry.inputs, {})) {
    entry.inputs = {input};
    const PipelineStage stages[] = {{&vertex}, {&fragment}};
    for (const Diagnostic& found : MergeStages(stages).diagnostics) {
      if (found.code != DiagnosticCode::kLink) continue;
      if (!module) module = Lower(fragment_file, options, sources);
      diagnostics.Fatal(found.code, SpanOfInput(module.value(), entry.name, input.location),
                        found.message);
    }
  }
  return diagnostics.Take();
}

}  // namespace refract::host
