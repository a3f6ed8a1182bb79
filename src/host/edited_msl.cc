#include "host/edited_msl.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "host/array_elements.h"
#include "host/errors.h"
#include "host/reflection_json.h"
#include "host/reflection_rules.h"
#include "platform/files.h"

namespace refract::host {
namespace {

std::string FindReflection(const SourceFile& file) {
  if (!file.reflection_path.empty()) return file.reflection_path;
  const std::vector<std::string> paths = ReflectionPathsOf(file);
  const auto found = std::ranges::find_if(paths, platform::Exists);
  if (found != paths.end()) return *found;
  throw UsageError(Concat("MSL runs only with its reflection, and there is no '", paths.front(),
                          "' or '", paths.back(), '\''));
}

void KeepOnly(const std::string& name, std::vector<EntryPoint>& entry_points) {
  const auto found = std::ranges::find(entry_points, name, &EntryPoint::name);
  if (found != entry_points.end()) {
    entry_points = {*found};
    return;
  }
  std::string known;
  for (const EntryPoint& other : entry_points) Append(known, known.empty() ? "" : ", ", other.name);
  throw UsageError(
      Concat("there is no entry point '", name, "'; it has ", known.empty() ? "none" : known));
}

Reflection ReadReflection(const std::string& path, const std::string& entry_point) {
  const std::string json = ReadInputFile(path);
  try {
    Reflection reflection = ParseMslReflection(json);
    ListArrayElements(reflection);
    RequireConsistent(reflection);
    if (!entry_point.empty()) KeepOnly(entry_point, reflection.entry_points);
    return reflection;
  } catch (const UsageError& error) {
    throw UsageError(Concat("the reflection in '", path, "': ", error.what()));
  }
}

}  // namespace

std::vector<std::string> ReflectionPathsOf(const SourceFile& file) {
  if (file.language != Language::kMsl) return {};
  if (!file.reflection_path.empty()) return {file.reflection_path};
  return {file.name + ".json",
          platform::JoinPath(platform::FolderOf(file.name), platform::StemOf(file.name) + ".json")};
}

Result LoadEditedMsl(const SourceFile& file, const Options& options) {
  Reflection reflection = ReadReflection(FindReflection(file), options.entry_point);
  reflection.msl.version = std::max(reflection.msl.version, options.msl_version);
  Result result = {.status = Status::kOk};
  if (options.validate) {
    // A driver receives only the text, so we check it without macros or include folders too.
    result = Check(file.source(), {.target = Target::kMsl,
                                   .msl_version = reflection.msl.version,
                                   .warnings = options.warnings});
  }
  result.code = file.text;
  result.reflection = std::move(reflection);
  return result;
}

}  // namespace refract::host
