#include "expect/scratch.h"

#include <filesystem>
#include <functional>

#include "base/concat.h"
#include "host/text.h"
#include "platform/files.h"
#include "platform/native_path.h"

namespace refract::expect {

std::string Scratch::PathOf(const std::string& key) const {
  return platform::JoinPath(folder_, Concat(std::hash<std::string>()(key)));
}

bool Scratch::Claim(const std::string& golden) const {
  const std::filesystem::path file = std::filesystem::weakly_canonical(
      std::filesystem::absolute(platform::NativePath(platform::FollowLinks(golden))));
  return std::filesystem::create_directory(
      platform::NativePath(PathOf("golden " + platform::TextOf(file))));
}

std::string Scratch::FolderOfLoneResults(const std::string& driver) const {
  return PathOf(Concat("lone ", driver, ' ', case_.variant, ' ', case_.path));
}

std::optional<DriverResult> Scratch::Exchange(uint32_t line, std::string_view bytes) const {
  const std::string path = PathOf(Concat("result ", line, ' ', case_.variant, ' ', case_.path));
  const auto mark_of = [&](const std::string& driver) {
    return platform::JoinPath(FolderOfLoneResults(driver), Concat(line));
  };
  if (!platform::Exists(path)) {
    platform::CreateFolders(mark_of(case_.subject));
    platform::ReplaceFile(path, Concat(case_.subject, '\n', bytes));
    return std::nullopt;
  }
  const std::string file = platform::ReadFile(path);
  std::string_view rest = file;
  const std::string driver(host::TakeUntil(rest, '\n'));
  if (driver == case_.subject) return std::nullopt;  // The file was named twice.
  platform::RemoveFile(mark_of(driver));
  return DriverResult{driver, std::string(rest)};
}

bool Scratch::HasLoneResult() const {
  const std::string folder = FolderOfLoneResults(case_.subject);
  return platform::IsFolder(folder) && !std::filesystem::is_empty(platform::NativePath(folder));
}

std::string Scratch::PathOfExhibit(size_t index) const {
  return PathOf(Concat("exhibit ", index, ' ', case_.Encode()));
}

void Scratch::AddExhibit(const Exhibit& exhibit) const {
  size_t index = 0;
  while (platform::Exists(PathOfExhibit(index))) ++index;
  const std::string path = PathOfExhibit(index);
  for (size_t at = 0; at < exhibit.pictures.size(); ++at) {
    platform::ReplaceFile(Concat(path, '.', at), exhibit.pictures[at]);
  }
  // The caption comes last, so that a case that is killed leaves no half of an exhibit.
  platform::ReplaceFile(path, exhibit.caption);
}

std::vector<Exhibit> Scratch::Exhibits() const {
  std::vector<Exhibit> exhibits;
  while (platform::Exists(PathOfExhibit(exhibits.size()))) {
    const std::string path = PathOfExhibit(exhibits.size());
    Exhibit& exhibit = exhibits.emplace_back();
    exhibit.caption = platform::ReadFile(path);
    for (size_t at = 0; at < exhibit.pictures.size(); ++at) {
      exhibit.pictures[at] = platform::ReadFile(Concat(path, '.', at));
    }
  }
  return exhibits;
}

}  // namespace refract::expect
