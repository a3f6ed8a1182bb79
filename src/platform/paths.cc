// The parts of files.h that std::filesystem provides on every system.

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

#include "base/ascii.h"
#include "platform/files.h"

namespace refract::platform {

namespace fs = std::filesystem;

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool IsRegularFile(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::string FollowLinks(const std::string& path) {
  constexpr int kMaxLinks = 40;
  fs::path reached = path;
  std::error_code ignored;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(reached, ignored); ++links) {
    reached = reached.parent_path() / fs::read_symlink(reached, ignored);
  }
  return reached.string();
}

void CreateFolders(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) Fail("create the folder", path, error.value());
}

std::vector<std::string> ListFiles(const std::string& folder) {
  std::vector<std::string> files;
  std::set<fs::path> visited;
  // Links are visited last, so that a folder is listed under its real name if that name is in the
  // tree.
  std::set<std::pair<bool, fs::path>> waiting = {{false, folder}};
  while (!waiting.empty()) {
    const fs::path next = waiting.extract(waiting.begin()).value().second;
    try {
      if (!visited.insert(fs::canonical(next)).second) continue;
      for (const fs::directory_entry& entry : fs::directory_iterator(next)) {
        std::error_code leads_nowhere;
        const fs::file_status status = entry.status(leads_nowhere);
        if (fs::is_directory(status)) waiting.emplace(entry.is_symlink(), entry.path());
        if (fs::is_regular_file(status) || leads_nowhere) files.push_back(entry.path().string());
      }
    } catch (const fs::filesystem_error& error) {
      Fail("list", next.string(), error.code().value());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::string FolderOf(const std::string& path) { return fs::path(path).parent_path().string(); }

std::string StemOf(const std::string& path) { return fs::path(path).stem().string(); }

std::string LowerCaseExtensionOf(const std::string& path) {
  std::string extension = fs::path(path).extension().string();
  for (char& c : extension) {
    if (IsUpper(c)) c += 'a' - 'A';
  }
  return extension;
}

std::string JoinPath(const std::string& folder, const std::string& path) {
  return (fs::path(folder) / path).string();
}

}  // namespace refract::platform
