#include "frontend/wesl/packages.h"

#include <algorithm>

#include "base/concat.h"
#include "frontend/wesl/glob.h"
#include "frontend/wesl/paths.h"
#include "platform/files.h"

namespace refract::wesl {
namespace {

constexpr std::string_view kOwnPackage = "package";

// The module's file without its extension, relative to the root.
std::string StemOf(const ModulePath& path) {
  std::string stem;
  for (const std::string& name : path.names) Append(stem, stem.empty() ? "" : "/", name);
  return stem.empty() ? std::string(kOwnPackage) : stem;
}

// WESL spells npm's "@scope/some-name" as "scope__some_name".
std::vector<std::string> NpmSpellings(std::string name) {
  if (const size_t slash = name.find("__"); slash != std::string::npos) {
    name = Concat('@', name.substr(0, slash), '/', name.substr(slash + 2));
  }
  std::vector<std::string> spellings = {name};
  std::ranges::replace(name, '_', '-');
  if (name != spellings.front()) spellings.push_back(name);
  return spellings;
}

}  // namespace

ModulePath Packages::Place(const std::string& source_name, SourceSet& sources) {
  const std::string folder = JoinPaths(platform::FolderOf(source_name), "");
  std::vector<uint32_t> candidates;
  if (const WeslPackage* own = FindGiven(kOwnPackage)) {
    candidates.push_back(Open(own->folder, sources));
  } else {
    for (std::optional<std::string> above = folder; above && candidates.empty();
         above = files_.ParentOf(*above)) {
      if (ManifestIn(*above, sources)) candidates.push_back(Open(*above, sources));
    }
    for (const WeslPackage& given : given_) {
      if (&given != FindGiven(given.name)) continue;
      const uint32_t package = Open(given.folder, sources);
      if (files_.Descent(packages_[package].root, folder)) candidates.push_back(package);
    }
    if (candidates.empty()) candidates.push_back(Open(folder, sources));
  }

  std::optional<ModulePath> innermost;
  for (const uint32_t package : candidates) {
    const auto names = files_.Descent(packages_[package].root, folder);
    if (names && (!innermost || names->size() < innermost->names.size()))
      innermost = {package, *names};
  }
  // No import can spell this name, so a source outside the root hides no module inside it.
  if (!innermost) return {candidates.front(), {"<source>"}};
  const std::string stem = platform::StemOf(source_name);
  if (!innermost->names.empty() || stem != kOwnPackage) innermost->names.push_back(stem);
  return *innermost;
}

uint32_t Packages::Find(uint32_t from, const std::string& name, SourceSet& sources) {
  if (name == kOwnPackage) return from;
  return found_.Get({from, name}, [&] {
    if (const WeslPackage* given = FindGiven(name)) return Open(given->folder, sources);
    // We pass a copy, since opening a package moves the others.
    return FindDependency(Package(packages_[from]), name, sources);
  });
}

const SourceFile& Packages::ReadModule(const ModulePath& path, SourceSet& sources) {
  const Package& package = packages_[path.package];
  const std::string stem = JoinPaths(package.root, StemOf(path));
  for (const std::string_view extension : {".wesl", ".wgsl"}) {
    if (const SourceFile* file = files_.Read(Concat(stem, extension), sources)) {
      if (package.manifest) RequireIncluded(package, path, extension, sources);
      return *file;
    }
  }
  Refuse(DiagnosticCode::kMissingInclude, {}, "there is no file '", stem, ".wesl' or '", stem,
         ".wgsl'");
}

std::shared_ptr<const Manifest> Packages::ManifestIn(const std::string& folder,
                                                     SourceSet& sources) {
  return manifests_.Get(files_.Identify(folder), [&] {
    const SourceFile* const file = files_.Read(JoinPaths(folder, kManifestName), sources);
    return file ? std::make_shared<const Manifest>(ParseManifest(*file)) : nullptr;
  });
}

// A package is known by its root, so two ways to it share one copy of each declaration.
uint32_t Packages::Open(const std::string& folder, SourceSet& sources) {
  Package package = {.folder = JoinPaths(folder, ""), .manifest = ManifestIn(folder, sources)};
  package.root = JoinPaths(folder, package.manifest ? package.manifest->root : "");
  package.identity = files_.Identify(package.root);
  const auto index = static_cast<uint32_t>(
      std::ranges::find(packages_, package.identity, &Package::identity) - packages_.begin());
  if (index == packages_.size()) packages_.push_back(std::move(package));
  return index;
}

const WeslPackage* Packages::FindGiven(std::string_view name) const {
  const auto last = std::find_if(given_.rbegin(), given_.rend(),
                                 [&](const WeslPackage& given) { return given.name == name; });
  return last == given_.rend() ? nullptr : &*last;
}

uint32_t Packages::FindDependency(const Package& from, const std::string& name,
                                  SourceSet& sources) {
  const auto refuse = [&](Span span, const auto&... reason) {
    return Refusal(DiagnosticCode::kMissingInclude, span,
                   Concat("the package '", name, "' is unknown", reason...), name);
  };
  if (!from.manifest) throw refuse({}, "");
  const Manifest& manifest = *from.manifest;
  const auto listed = manifest.dependencies.find(name);
  if (listed == manifest.dependencies.end() && !manifest.infers_dependencies) {
    throw refuse({}, ": '", JoinPaths(from.folder, kManifestName), "' does not list it");
  }
  const Dependency dependency = manifest.infers_dependencies ? Dependency() : listed->second;
  if (!dependency.path.empty()) {
    const std::string folder = JoinPaths(from.folder, dependency.path);
    if (ManifestIn(folder, sources)) return Open(folder, sources);
    throw refuse(dependency.span, ": there is no '", JoinPaths(folder, kManifestName), "'");
  }
  if (manifest.uses_cargo) throw refuse(dependency.span, ": only Cargo knows its folder");
  for (const std::string& spelling :
       manifest.infers_dependencies ? NpmSpellings(name) : std::vector{dependency.package}) {
    if (const auto package = FindInstalled(from, spelling, sources)) return *package;
  }
  throw refuse(dependency.span, ": no node_modules folder has it with a wesl.toml");
}

// Searches as Node does. That starts from the real folder, because pnpm installs packages as links.
std::optional<uint32_t> Packages::FindInstalled(const Package& from, const std::string& name,
                                                SourceSet& sources) {
  for (const std::string& start : {from.folder, files_.Identify(from.folder)}) {
    for (std::optional<std::string> above = start; above; above = files_.ParentOf(*above)) {
      const std::string folder = JoinPaths(*above, Concat("node_modules/", name));
      if (ManifestIn(folder, sources)) return Open(folder, sources);
    }
  }
  return std::nullopt;
}

void Packages::RequireIncluded(const Package& package, const ModulePath& path,
                               std::string_view extension, SourceSet& sources) {
  const Manifest& manifest = *package.manifest;
  const std::string relative = JoinPaths(manifest.root, Concat(StemOf(path), extension));
  const std::string file = JoinPaths(package.folder, relative);
  const auto matches = [&](const std::string& pattern) { return MatchesGlob(pattern, relative); };
  if (std::ranges::any_of(manifest.exclude, matches) ||
      (!manifest.include.empty() && std::ranges::none_of(manifest.include, matches))) {
    Refuse(DiagnosticCode::kMissingInclude, {}, "'", JoinPaths(package.folder, kManifestName),
           "' leaves '", file, "' out of its package");
  }
  std::string folder = package.root;
  for (size_t depth = 0; depth + 1 < path.names.size(); ++depth) {
    folder = JoinPaths(folder, path.names[depth]);
    if (!ManifestIn(folder, sources)) continue;
    Refuse(DiagnosticCode::kMissingInclude, {}, "'", file, "' is in the package of '",
           JoinPaths(folder, kManifestName), "'");
  }
}

}  // namespace refract::wesl
