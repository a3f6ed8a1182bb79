// Facts about a WGSL or WESL source that a host needs, but that the reflection of a single compile
// lacks.
#pragma once

#include <optional>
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

// Returns the errors that MergeStages finds in the fragment stage's inputs, each at its place in
// the file that declares them. Each reflection must have one entry point.
std::vector<Diagnostic> FindStageMismatches(const Reflection& vertex, Reflection fragment,
                                            const SourceFile& fragment_file,
                                            const Options& options);

}  // namespace refract::host
