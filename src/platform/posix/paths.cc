#include <system_error>

#include "platform/files.h"
#include "platform/native_path.h"
#include "platform/path_syntax.h"

namespace refract::platform {

namespace fs = std::filesystem;

fs::path NativePath(const std::string& path) { return path; }

std::string TextOf(const fs::path& path) { return path.native(); }

std::string_view PathSeparators() { return "/"; }

std::string_view RootOf(std::string_view path) { return path.starts_with('/') ? "/" : ""; }

std::optional<std::string> RealPathOf(const std::string& path) {
  std::error_code is_missing;
  const fs::path real = fs::canonical(path, is_missing);
  if (is_missing) return std::nullopt;
  return real.native();
}

std::string FollowLinks(const std::string& path) {
  constexpr int kMaxLinks = 40;
  fs::path reached = path;
  std::error_code ignored;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(reached, ignored); ++links) {
    reached = reached.parent_path() / fs::read_symlink(reached, ignored);
  }
  return reached.native();
}

}  // namespace refract::platform
