#include <algorithm>

#include "platform/files.h"
#include "platform/native_path.h"
#include "platform/path_syntax.h"
#include "platform/windows/system.h"

namespace refract::platform {
namespace {

// A path that starts like this takes only backslashes.
constexpr std::string_view kVerbatim = R"(\\?\)";

std::string WithForwardSlashes(std::string path) {
  if (!path.starts_with(kVerbatim)) std::ranges::replace(path, '\\', '/');
  return path;
}

}  // namespace

std::filesystem::path NativePath(const std::string& path) { return Widen(path); }

std::string TextOf(const std::filesystem::path& path) {
  return WithForwardSlashes(Narrow(path.native()));
}

std::string_view PathSeparators() { return "/\\"; }

std::string_view RootOf(std::string_view path) {
  const auto has_separator_at = [&](size_t at) {
    return at < path.size() && HasFolder(path.substr(at, 1));
  };
  if (has_separator_at(0)) return has_separator_at(1) ? "//" : "/";
  return path.substr(0, has_separator_at(2) && path[1] == ':' ? 3 : 0);
}

// GCC's std::filesystem sees no links on Windows, so this asks the system.
std::optional<std::string> RealPathOf(const std::string& path) {
  const Handle file = OpenShared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (!file) return std::nullopt;
  std::string real = GetText([&](wchar_t* text, DWORD size) {
    return GetFinalPathNameByHandleW(file.get(), text, size, FILE_NAME_NORMALIZED);
  });
  if (real.starts_with(kVerbatim)) {
    real.erase(0, kVerbatim.size());
    if (real.starts_with("UNC\\")) real.replace(0, 3, "\\");
  } else {
    // Some RAM disks and network drives cannot tell.
    real = GetText([&](wchar_t* text, DWORD size) {
      return GetFullPathNameW(Widen(path).c_str(), size, text, nullptr);
    });
  }
  return WithForwardSlashes(real);
}

// A link that leads nowhere is taken for a file.
std::string FollowLinks(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(Widen(path).c_str());
  const bool is_link =
      attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
  return is_link ? RealPathOf(path).value_or(path) : path;
}

}  // namespace refract::platform
