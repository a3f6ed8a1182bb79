#include "host/wgsl_outline.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/concat.h"
#include "base/diagnostics.h"
#include "base/error.h"
#include "frontend/wesl/frontend.h"
#include "frontend/wgsl/frontend.h"
#include "ir/analysis.h"
#include "ir/text/text.h"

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

// The entry point's inputs or outputs, by their locations.
std::map<uint32_t, ir::Global> Varyings(const ir::Module& module, std::string_view entry_point,
                                        ir::Space space) {
  const auto entry = std::ranges::find_if(module.entry_points, [&](const ir::EntryPoint& other) {
    return module.names[other.name] == entry_point;
  });
  std::map<uint32_t, ir::Global> varyings;
  for (const ir::GlobalId id : ir::CallGraph(module).From(entry->function).globals) {
    const ir::Global& global = module[id];
    if (module.types[global.type].space == space &&
        global.varying.role == ir::OutputRole::kLocation) {
      varyings.emplace(global.varying.location, global);
    }
  }
  return varyings;
}

// Returns text such as "'vec2<f32>' with @interpolate(linear, center)". It covers everything that
// must match between the stages, so callers can compare the strings.
std::string Describe(const ir::Module& module, const ir::Global& global) {
  constexpr std::array kInterpolations = {"perspective", "linear", "flat"};
  constexpr std::array kSamplings = {", center", ", centroid", ", sample"};
  const ir::Varying& varying = global.varying;
  const bool is_flat = varying.interpolation == ir::Interpolation::kFlat;
  return Concat('\'', ir::PrintType(module, module.types.Pointee(global.type)),
                "' with @interpolate(", kInterpolations[static_cast<size_t>(varying.interpolation)],
                is_flat ? "" : kSamplings[static_cast<size_t>(varying.sampling)], ')');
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

std::vector<Diagnostic> FindStageMismatches(const SourceFile& vertex_file, std::string_view vertex,
                                            const SourceFile& fragment_file,
                                            std::string_view fragment, const Options& options) {
  SourceSet sources;
  const ir::Module writer = Lower(vertex_file, options, sources).value();
  const ir::Module module = Lower(fragment_file, options, sources).value();
  const std::map<uint32_t, ir::Global> outputs = Varyings(writer, vertex, ir::Space::kOutput);
  Diagnostics diagnostics(sources);
  for (const auto& [location, input] : Varyings(module, fragment, ir::Space::kInput)) {
    const std::string reads = Concat('\'', fragment, "' reads @location(", location, ')');
    const auto output = outputs.find(location);
    if (output == outputs.end()) {
      diagnostics.Fatal(DiagnosticCode::kLink, input.span,
                        Concat(reads, ", which '", vertex, "' does not write"));
    } else if (Describe(module, input) != Describe(writer, output->second)) {
      diagnostics.Fatal(DiagnosticCode::kLink, input.span,
                        Concat(reads, " as ", Describe(module, input), ", but '", vertex,
                               "' writes ", Describe(writer, output->second)));
    }
  }
  return diagnostics.Take();
}

}  // namespace refract::host
