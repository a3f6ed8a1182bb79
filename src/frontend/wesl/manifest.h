// Reads wesl.toml.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_set.h"

namespace refract::wesl {

inline constexpr std::string_view kManifestName = "wesl.toml";

struct Dependency {
  std::string path;     // If empty, a package manager has installed it.
  std::string package;  // The package manager's name for it.
  Span span;
};

// Its paths are relative to its own folder.
struct Manifest {
  std::string root = "shaders";
  std::vector<std::string> include;  // With none, all of the root is included.
  std::vector<std::string> exclude;
  std::map<std::string, Dependency, std::less<>> dependencies;
  bool infers_dependencies = false;
  bool uses_cargo = false;
};

// Throws a located Refusal if the file is not valid.
Manifest ParseManifest(const SourceFile& file);

}  // namespace refract::wesl
