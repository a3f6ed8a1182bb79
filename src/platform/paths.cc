// The parts of files.h that std::filesystem provides on every system.

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

#include "base/ascii.h"
#include "platform/files.h"
#include "platform/native_path.h"

namespace refract::platform {

namespace fs = std::filesystem;

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(NativePath(path), ignored);
}

bool IsRegularFile(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(NativePath(path), ignored);
}

uint64_t SizeOfFile(const std::string& path) {
  std::error_code has_no_size;
  const uint64_t size = fs::file_size(NativePath(path), has_no_size);
  return has_no_size ? 0 : size;
}

void RemoveFile(const std::string& path) {
  std::error_code ignored;
  fs::remove(NativePath(path), ignored);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(NativePath(path_), ignored);
}

void CreateFolders(const std::string& path) {
  std::error_code error;
  fs::create_directories(NativePath(path), error);
  if (error) Fail("create the folder", path, error);
}

std::vector<std::string> ListFiles(const std::string& folder) {
  std::vector<std::string> files;
  std::set<std::string> visited;
  // Links are visited last, so that a folder is listed under its real name if that name is in the
  // tree.
  std::set<std::pair<bool, fs::path>> waiting = {{false, NativePath(folder)}};
  while (!waiting.empty()) {
    const fs::path next = waiting.extract(waiting.begin()).value().second;
    try {
      if (!visited.insert(RealPathOf(TextOf(next)).value_or(TextOf(next))).second) continue;
      for (const fs::directory_entry& entry : fs::directory_iterator(next)) {
        std::error_code leads_nowhere;
        const fs::file_status status = entry.status(leads_nowhere);
        if (fs::is_directory(status)) waiting.emplace(entry.is_symlink(), entry.path());
        if (fs::is_regular_file(status) || leads_nowhere) files.push_back(TextOf(entry.path()));
      }
    } catch (const fs::filesystem_error& error) {
      Fail("list", TextOf(next), error.code());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::string FolderOf(const std::string& path) { return TextOf(NativePath(path).parent_path()); }

std::string StemOf(const std::string& path) { return TextOf(NativePath(path).stem()); }

std::string LowerCaseExtensionOf(const std::string& path) {
  std::string extension = TextOf(NativePath(path).extension());
  for (char& c : extension) {
    if (IsUpper(c)) c += 'a' - 'A';
  }
  return extension;
}

std::string JoinPath(const std::string& folder, const std::string& path) {
  return TextOf(NativePath(folder) / NativePath(path));
}

}  // namespace refract::platform
