// Facts about a WGSL or WESL source that a host needs, but that the reflection of a single compile
// lacks.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "host/source_file.h"
#include "refract/diagnostic.h"
#include "refract/reflection.h"

namespace refract::host {

// The things in the source that options can refer to, across all of its entry points.
struct WgslOutline {
  std::vector<Binding> resources;
  std::vector<Binding> external_textures;
  std::vector<Stage> stages;
  bool writes_depth = false;
};

// Returns nothing if the source is not valid.
std::optional<WgslOutline> OutlineWgsl(const SourceFile& file, const Options& options);

// WebGPU's rule for a render pipeline: the vertex stage must write each input of the fragment
// stage, with the same type and interpolation. This gives an error for each input that breaks it.
// Both entry points must compile.
std::vector<Diagnostic> FindStageMismatches(const SourceFile& vertex_file, std::string_view vertex,
                                            const SourceFile& fragment_file,
                                            std::string_view fragment, const Options& options);

}  // namespace refract::host
