#include "platform/files.h"

#include <algorithm>
#include <array>
#include <random>

#include "base/concat.h"
#include "platform/native_path.h"
#include "platform/stream_limit.h"
#include "platform/windows/system.h"

namespace refract::platform {
namespace {

constexpr DWORD kChunkBytes = 32768;

bool IsOnDisk(HANDLE file) { return GetFileType(file) == FILE_TYPE_DISK; }

// Windows says that access is denied, where the cause is that the path names a folder.
[[noreturn]] void FailToOpen(std::string_view action, const std::string& path) {
  const DWORD code = GetLastError();
  if (IsFolder(path)) Fail(action, path, EISDIR);
  FailInSystem(action, path, code);
}

std::string ReadAll(HANDLE file, std::string_view name) {
  std::string bytes;
  std::array<char, kChunkBytes> chunk;
  for (DWORD count = 0;; bytes.append(chunk.data(), count)) {
    const bool has_read = ::ReadFile(file, chunk.data(), kChunkBytes, &count, nullptr) != 0;
    if (!has_read && GetLastError() != ERROR_BROKEN_PIPE) FailInSystem("read", name);
    // In a pipe, a write of no bytes gives a read of none, and is not the end.
    if (!has_read || (count == 0 && GetFileType(file) != FILE_TYPE_PIPE)) return bytes;
    if (!IsOnDisk(file)) RequireShortStream(bytes.size() + count, name);
  }
}

// A console shows bytes in its own code page, so it gets UTF-16.
bool WriteAll(HANDLE file, std::string_view bytes) {
  DWORD count = 0;
  if (DWORD mode = 0; GetConsoleMode(file, &mode)) {
    const std::wstring text = Widen(bytes);
    return WriteConsoleW(file, text.data(), static_cast<DWORD>(text.size()), &count, nullptr) != 0;
  }
  for (; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto size = static_cast<DWORD>(std::min<size_t>(bytes.size(), size_t{1} << 24));
    if (!WriteFile(file, bytes.data(), size, &count, nullptr)) return false;
  }
  return true;
}

Handle CreateBeside(const std::string& path, std::string& created_path) {
  // The name of a file that is being deleted is refused like a forbidden one, so threads must not
  // try each other's names.
  const std::string stem = Concat(".refract-", GetCurrentThreadId(), '-');
  for (int attempt = 0;; ++attempt) {
    created_path = JoinPath(FolderOf(path), Concat(stem, attempt));
    Handle file = OpenShared(created_path, GENERIC_WRITE, CREATE_NEW);
    if (file || GetLastError() != ERROR_FILE_EXISTS) return file;
  }
}

// Returns "" for a pipe or a device.
std::string NodeOf(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION about = {};
  if (!IsOnDisk(file) || !GetFileInformationByHandle(file, &about)) return {};
  return Concat(about.dwVolumeSerialNumber, ':', about.nFileIndexHigh, ':', about.nFileIndexLow);
}

Handle OpenToInspect(const std::string& path) {
  return OpenShared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

}  // namespace

std::string ReadFile(const std::string& path) {
  const Handle file = OpenShared(path, GENERIC_READ);
  if (!file) FailToOpen("read", path);
  return ReadAll(file.get(), path);
}

std::string ReadStandardInput() {
  return ReadAll(GetStdHandle(STD_INPUT_HANDLE), "standard input");
}

void WriteStandardOutput(std::string_view bytes) {
  if (!WriteAll(GetStdHandle(STD_OUTPUT_HANDLE), bytes)) FailInSystem("write", "standard output");
}

// A failure is ignored, because there is nowhere left to report it.
void WriteStandardError(std::string_view bytes) { WriteAll(GetStdHandle(STD_ERROR_HANDLE), bytes); }

// A console counts only if it will obey escape sequences.
bool StandardOutputIsTerminal() {
  const HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(output, &mode) &&
         SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

StagedFile::StagedFile(const std::string& path, std::string_view bytes) : path_(FollowLinks(path)) {
  const Handle old = OpenShared(path, GENERIC_WRITE);
  if (!old && GetLastError() != ERROR_FILE_NOT_FOUND) FailToOpen("write", path);
  if (old && !IsOnDisk(old.get())) {
    // A pipe, or a device such as NUL, must be written to and not replaced.
    if (!WriteAll(old.get(), bytes)) FailInSystem("write", path);
    return;
  }
  const Handle file = CreateBeside(path_, staged_path_);
  if (!file) FailInSystem("write", path);
  if (!WriteAll(file.get(), bytes)) {
    const DWORD code = GetLastError();
    RemoveFile(staged_path_);
    FailInSystem("write", path, code);
  }
}

StagedFile::~StagedFile() {
  if (!staged_path_.empty()) RemoveFile(staged_path_);
}

void StagedFile::Commit() {
  if (staged_path_.empty()) return;
  // A file cannot be replaced while it is open, and virus scanners open every new one for a moment.
  constexpr int kAttempts = 50;
  const std::wstring from = Widen(staged_path_);
  const std::wstring to = Widen(path_);
  for (int attempt = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING);
       ++attempt) {
    const DWORD code = GetLastError();
    const bool may_pass = code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION;
    if (!may_pass || attempt == kAttempts) FailInSystem("write", path_, code);
    Sleep(20);
  }
  staged_path_.clear();
}

bool Exists(const std::string& path) {
  return GetFileAttributesW(Widen(path).c_str()) != INVALID_FILE_ATTRIBUTES;
}

std::string IdentityOf(const std::string& path) {
  if (const Handle file = OpenToInspect(path)) return IsFolder(path) ? "" : NodeOf(file.get());
  const Handle folder = OpenToInspect(JoinPath(FolderOf(path), "."));
  if (!folder) return {};
  // Names that differ only in case are one file.
  std::wstring name = NativePath(path).filename().native();
  LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, name.data(), static_cast<int>(name.size()),
               name.data(), static_cast<int>(name.size()));
  return Concat(NodeOf(folder.get()), '/', Narrow(name));
}

std::string IdentityOfStandardInput() { return NodeOf(GetStdHandle(STD_INPUT_HANDLE)); }

// Each user has a temporary folder of their own, so the new one is private.
TemporaryFolder::TemporaryFolder() {
  const std::string parent =
      GetText([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); });
  for (std::random_device random;;) {
    path_ = JoinPath(parent, Concat("refract-", random()));
    if (CreateDirectoryW(Widen(path_).c_str(), nullptr)) return;
    if (GetLastError() != ERROR_ALREADY_EXISTS) FailInSystem("create the folder", path_);
  }
}

}  // namespace refract::platform
