// Reading and writing files. Failures are thrown as platform::Error.
#pragma once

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

// A file's next contents, written in full beside it. Commit swaps them in at once, so a full disk
// or a killed process never leaves half a file. Staging several files before committing any makes
// them fail together.
class StagedFile {
 public:
  StagedFile(const std::string& path, std::string_view bytes);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  void Commit();

 private:
  std::string path_;
  std::string staged_path_;  // Empty once there is nothing left to swap in.
};

inline void ReplaceFile(const std::string& path, std::string_view bytes) {
  StagedFile(path, bytes).Commit();
}

bool Exists(const std::string& path);
bool IsFolder(const std::string& path);
bool IsRegularFile(const std::string& path);
void CreateFolders(const std::string& path);

// Where a write to `path` would land, even if nothing is there yet.
std::string FollowLinks(const std::string& path);
// It is the same for all names of one file, even one that is yet to be made. It is empty for what a
// write would not replace, such as a device.
std::string IdentityOf(const std::string& path);

// Every file in `folder` or below it, and every link there that leads nowhere, sorted. Links to
// folders are followed, and each folder is listed once.
std::vector<std::string> ListFiles(const std::string& folder);

// For "shaders/blur.comp.WGSL" these give "shaders", "blur.comp" and ".wgsl".
std::string FolderOf(const std::string& path);
std::string StemOf(const std::string& path);
std::string LowerCaseExtensionOf(const std::string& path);

// `path` itself if that is absolute.
std::string JoinPath(const std::string& folder, const std::string& path);

// A new private folder, removed with its contents when this object goes.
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
