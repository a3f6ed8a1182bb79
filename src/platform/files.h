// Reading and writing files. Failures are thrown as platform::Error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/error.h"

namespace refract::platform {

std::string ReadFile(const std::string& path);
std::string ReadStandardInput();
void WriteStandardOutput(std::string_view bytes);
void WriteStandardError(std::string_view bytes);
bool StandardOutputIsTerminal();

// Replaces a file atomically. The constructor writes the new contents to a temporary file beside
// it, and Commit renames that over the file, so a full disk or a killed process never leaves half a
// file. To make several files fail together, stage them all before committing any.
class StagedFile {
 public:
  StagedFile(const std::string& path, std::string_view bytes);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void Commit();

 private:
  std::string path_;
  std::string staged_path_;  // Empty if there is nothing left to commit.
};

inline void ReplaceFile(const std::string& path, std::string_view bytes) {
  StagedFile(path, bytes).Commit();
}

bool Exists(const std::string& path);
bool IsFolder(const std::string& path);
bool IsRegularFile(const std::string& path);
// Returns 0 for anything but a regular file.
uint64_t SizeOfFile(const std::string& path);
void CreateFolders(const std::string& path);
// Removes a file or an empty folder, if it can.
void RemoveFile(const std::string& path);

// Returns the absolute path with no links in it, if the file or folder exists.
std::optional<std::string> RealPathOf(const std::string& path);

// Follows symbolic links to the file that a write to `path` would reach, even if that file does not
// exist yet.
std::string FollowLinks(const std::string& path);
// Returns a key that is equal for all paths to the same file, even a file that does not exist yet.
// Returns "" for something that a write would not replace, such as a device.
std::string IdentityOf(const std::string& path);
std::string IdentityOfStandardInput();

// Returns every file and every dangling link in `folder` or below it, sorted. Links to folders are
// followed, and each folder is listed once.
std::vector<std::string> ListFiles(const std::string& folder);

// For "shaders/blur.comp.WGSL" these give "shaders", "blur.comp" and ".wgsl".
std::string FolderOf(const std::string& path);
std::string StemOf(const std::string& path);
std::string LowerCaseExtensionOf(const std::string& path);

// Returns `path` unchanged if it is absolute.
std::string JoinPath(const std::string& folder, const std::string& path);

// A new private folder, which the destructor removes with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  std::string PathOf(const std::string& name) const { return JoinPath(path_, name); }

 private:
  std::string path_;
};

}  // namespace refract::platform
