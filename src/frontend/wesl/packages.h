// Finds the folder of each package, and the file of each module. Every function that looks for
// something throws a Refusal if it is not there.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/wesl/files.h"
#include "frontend/wesl/manifest.h"
#include "frontend/wesl/memo.h"
#include "refract/options.h"

namespace refract::wesl {

struct ModulePath {
  uint32_t package = 0;
  std::vector<std::string> names;  // None for the module package.wesl.

  friend auto operator<=>(const ModulePath&, const ModulePath&) = default;
};

class Packages {
 public:
  explicit Packages(const Options& options)
      : files_(options.read_file), given_(options.wesl.packages) {}

  // Decides which package the source is in, and where.
  ModulePath Place(const std::string& source_name, SourceSet& sources);
  // Returns the package that `name` means in the package `from`.
  uint32_t Find(uint32_t from, const std::string& name, SourceSet& sources);
  const SourceFile& ReadModule(const ModulePath& path, SourceSet& sources);

  bool HasManifest(uint32_t package) const { return packages_[package].manifest != nullptr; }
  Files& files() { return files_; }
  const Files& files() const { return files_; }

 private:
  struct Package {
    std::string folder;  // Where its wesl.toml is. Without one, this is `root`.
    std::string root;
    std::string identity;  // The root's.
    std::shared_ptr<const Manifest> manifest;
  };

  std::shared_ptr<const Manifest> ManifestIn(const std::string& folder, SourceSet& sources);
  uint32_t Open(const std::string& folder, SourceSet& sources);
  const WeslPackage* FindGiven(std::string_view name) const;
  uint32_t FindDependency(const Package& from, const std::string& name, SourceSet& sources);
  std::optional<uint32_t> FindInstalled(const Package& from, const std::string& name,
                                        SourceSet& sources);
  void RequireIncluded(const Package& package, const ModulePath& path, std::string_view extension,
                       SourceSet& sources);

  Files files_;
  std::vector<WeslPackage> given_;
  std::vector<Package> packages_;
  Memo<std::string, std::shared_ptr<const Manifest>> manifests_;  // By the folder's identity.
  Memo<std::pair<uint32_t, std::string>, uint32_t> found_;
};

}  // namespace refract::wesl
