#include "platform/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "base/concat.h"
#include "platform/posix/descriptor.h"
#include "platform/stream_limit.h"

namespace refract::platform {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;

std::string ReadAll(int descriptor, std::string_view name) {
  std::string bytes;
  struct stat status = {};
  const bool is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  if (is_regular) bytes.reserve(status.st_size);
  std::array<char, 32768> chunk;
  while (const ssize_t count = read(descriptor, chunk.data(), chunk.size())) {
    if (count > 0) {
      if (!is_regular) RequireShortStream(bytes.size() + count, name);
      bytes.append(chunk.data(), count);
    } else if (errno != EINTR) {
      Fail("read", name);
    }
  }
  return bytes;
}

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

// Creates a temporary file in the folder of `path`. Unlike mkstemp, this lets the umask decide the
// permissions.
int CreateBeside(const std::string& path, std::string& created_path) {
  for (int attempt = 0;; ++attempt) {
    created_path = JoinPath(FolderOf(path), Concat(".refract-", getpid(), '-', attempt));
    const int descriptor =
        open(created_path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kNewFileMode);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

bool AreOneFile(const struct stat& first, const struct stat& second) {
  return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

std::string NodeOf(const struct stat& file) { return Concat(file.st_dev, ':', file.st_ino); }

// Returns the descriptor of standard output or standard error, if that stream writes to `file`.
std::optional<int> StreamTo(const struct stat& file) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat status = {};
    if (fstat(stream, &status) == 0 && AreOneFile(status, file)) return stream;
  }
  return std::nullopt;
}

}  // namespace

std::string ReadFile(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) Fail("read", path);
  return ReadAll(file.number(), path);
}

std::string ReadStandardInput() { return ReadAll(STDIN_FILENO, "standard input"); }

void WriteStandardOutput(std::string_view bytes) {
  if (!WriteAll(STDOUT_FILENO, bytes)) Fail("write", "standard output");
}

// A failure is ignored, because there is nowhere left to report it.
void WriteStandardError(std::string_view bytes) { WriteAll(STDERR_FILENO, bytes); }

bool StandardOutputIsTerminal() { return isatty(STDOUT_FILENO) != 0; }

StagedFile::StagedFile(const std::string& path, std::string_view bytes) : path_(FollowLinks(path)) {
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) Fail("write", path);
  if (const std::optional<int> stream = exists ? StreamTo(old) : std::nullopt) {
    // The path leads to our own output stream, as /dev/stdout does. Replacing the file would lose
    // everything else that is written to that stream.
    if (!WriteAll(*stream, bytes)) Fail("write", path);
    return;
  }
  if (exists && (!S_ISREG(old.st_mode) || old.st_nlink == 0)) {
    // A device, a pipe or a file that has no name must be written to, not replaced.
    const Descriptor file(open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
    if (!file || !WriteAll(file.number(), bytes)) Fail("write", path);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) Fail("write", path);

  Descriptor file(CreateBeside(path_, staged_path_));
  if (!file) Fail("write", path);
  if (exists) fchmod(file.number(), old.st_mode);
  if (!WriteAll(file.number(), bytes) || !file.Close()) {
    const int code = errno;
    unlink(staged_path_.c_str());
    Fail("write", path, code);
  }
}

StagedFile::~StagedFile() {
  if (!staged_path_.empty()) unlink(staged_path_.c_str());
}

void StagedFile::Commit() {
  if (staged_path_.empty()) return;
  if (rename(staged_path_.c_str(), path_.c_str()) != 0) Fail("write", path_);
  staged_path_.clear();
}

bool Exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

std::string IdentityOf(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) == 0) return S_ISREG(status.st_mode) ? NodeOf(status) : "";
  const fs::path destination = FollowLinks(path);
  if (stat((destination.parent_path() / ".").c_str(), &status) != 0) return {};
  return Concat(NodeOf(status), '/', destination.filename().native());
}

std::string IdentityOfStandardInput() { return IdentityOf("/dev/stdin"); }

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  path_ = fs::temp_directory_path(error) / "refract-XXXXXX";
  if (error) Fail("use the temporary folder", "$TMPDIR", error.value());
  if (mkdtemp(path_.data()) == nullptr) Fail("create the folder", path_);
}

}  // namespace refract::platform
