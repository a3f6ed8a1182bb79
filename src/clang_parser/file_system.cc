#include "clang_parser/file_system.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Path.h>

#include <map>
#include <system_error>

#include "base/budget.h"
#include "base/concat.h"
#include "base/encoding.h"

namespace refract {
namespace {

namespace vfs = llvm::vfs;
using llvm::sys::fs::file_type;
using llvm::sys::fs::UniqueID;

vfs::Status StatusOf(const llvm::Twine& path, UniqueID id, size_t size, file_type type) {
  return {path, id, /*MTime=*/{}, /*User=*/0, /*Group=*/0, size, type, llvm::sys::fs::all_read};
}

// Clang shows an error code's message after "cannot open file 'NAME': ".
enum class Unreadable : uint8_t { kNotRegular = 1, kTooLarge, kUtf16 };

std::error_code ErrorCode(Unreadable reason) {
  static const struct : std::error_category {
    const char* name() const noexcept override { return "refract"; }
    std::string message(int code) const override {
      if (code == static_cast<int>(Unreadable::kNotRegular)) return "it is not a regular file";
      if (code == static_cast<int>(Unreadable::kUtf16)) return std::string(kUtf16Message);
      return LimitMessage("the source, with all that it includes, has more bytes",
                          clang_limits::kMaxSourceBytes);
    }
  } category;
  return {static_cast<int>(reason), category};
}

class OpenFile : public vfs::File {
 public:
  OpenFile(const std::string& path, UniqueID id, llvm::StringRef text)
      : status_(StatusOf(path, id, text.size(), file_type::regular_file)), text_(text) {}

  llvm::ErrorOr<vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& name,
                                                               int64_t /*size*/,
                                                               bool /*terminated*/,
                                                               bool /*is_volatile*/) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
  }
  std::error_code close() override { return {}; }

 private:
  vfs::Status status_;
  std::string text_;
};

class HeaderFileSystem : public vfs::ProxyFileSystem {
 public:
  HeaderFileSystem(const ClangInvocation& invocation, std::vector<Header>& opened)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()),
        invocation_(invocation),
        opened_(opened) {}

  // Clang asks for the status of folders only, since it finds a file by opening it. When headers do
  // not come from the disk we cannot tell which folders exist, so we say that all of them do.
  llvm::ErrorOr<vfs::Status> status(const llvm::Twine& path) override {
    if (invocation_.stored_headers == nullptr && !invocation_.read_file) {
      return ProxyFileSystem::status(path);
    }
    return StatusOf(path, IdOf(Normalize(path.str())), 0, file_type::directory_file);
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine& name) override {
    const std::string path = name.str();
    if (path.starts_with(kSystemFolder)) return std::errc::no_such_file_or_directory;
    llvm::ErrorOr<Found> found = Find(path);
    if (!found) return found.getError();
    bytes_read_ += found->text.size();
    if (bytes_read_ > clang_limits::kMaxSourceBytes) return ErrorCode(Unreadable::kTooLarge);
    if (IsUtf16(found->text)) return ErrorCode(Unreadable::kUtf16);

    const auto [known, added] = positions_.try_emplace(found->id, opened_.size());
    if (added) opened_.push_back({.text = std::string(WithoutMarkOrTerminator(found->text))});
    Header& header = opened_[known->second];
    header.paths.push_back(path);
    return std::make_unique<OpenFile>(path, found->id, header.text);
  }

 private:
  struct Found {
    UniqueID id;  // Identifies the file for #pragma once.
    std::string text;
  };

  static std::string Normalize(llvm::StringRef path) {
    llvm::SmallString<256> plain = path;
    llvm::sys::path::remove_dots(plain, /*remove_dot_dot=*/true);
    return llvm::sys::path::convert_to_slash(plain);
  }

  UniqueID IdOf(const std::string& path) {
    return ids_.try_emplace(path, vfs::getNextVirtualUniqueID()).first->second;
  }

  llvm::ErrorOr<Found> Find(const std::string& path) {
    if (invocation_.stored_headers != nullptr) return FindStored(path);
    return invocation_.read_file ? AskReader(Normalize(path)) : FindOnDisk(path);
  }

  llvm::ErrorOr<Found> FindStored(const std::string& path) {
    for (const Header& header : *invocation_.stored_headers) {
      if (llvm::is_contained(header.paths, path)) return Found{IdOf(header.paths[0]), header.text};
    }
    return std::errc::no_such_file_or_directory;
  }

  llvm::ErrorOr<Found> AskReader(const std::string& path) {
    try {
      std::optional<std::string> text = invocation_.read_file(path);
      if (!text) return std::errc::no_such_file_or_directory;
      return Found{IdOf(path), *std::move(text)};
    } catch (...) {  // An exception must not pass through Clang's frames.
      return std::errc::io_error;
    }
  }

  llvm::ErrorOr<Found> FindOnDisk(const std::string& path) {
    const llvm::ErrorOr<vfs::Status> status = ProxyFileSystem::status(path);
    if (!status) return status.getError();
    if (status->isDirectory()) return std::errc::is_a_directory;
    // Reading a device or a FIFO might never end.
    if (!status->isRegularFile()) return ErrorCode(Unreadable::kNotRegular);
    if (bytes_read_ + status->getSize() > clang_limits::kMaxSourceBytes) {
      return ErrorCode(Unreadable::kTooLarge);
    }
    const auto buffer = getUnderlyingFS().getBufferForFile(path);
    if (!buffer) return buffer.getError();
    return Found{status->getUniqueID(), (*buffer)->getBuffer().str()};
  }

  const ClangInvocation& invocation_;
  std::vector<Header>& opened_;
  std::map<UniqueID, size_t> positions_;  // Each file's index in `opened_`.
  llvm::StringMap<UniqueID> ids_;         // Invented ids for paths that are not on disk.
  uint64_t bytes_read_ = 0;
};

}  // namespace

llvm::IntrusiveRefCntPtr<vfs::FileSystem> CreateFileSystem(const ClangInvocation& invocation,
                                                           std::vector<Header>& opened) {
  auto overlay = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<HeaderFileSystem>(invocation, opened));
  auto system = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  // This sets the current folder, so it comes first. On Windows, kSystemFolder is on its drive.
  overlay->pushOverlay(system);
  for (const EmbeddedFile& header : invocation.system_headers) {
    system->addFile(Concat(kSystemFolder, '/', header.name), /*ModificationTime=*/0,
                    llvm::MemoryBuffer::getMemBuffer(header.contents));
  }
  return overlay;
}

}  // namespace refract
