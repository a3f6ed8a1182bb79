#include "frontend/wesl/paths.h"

#include <algorithm>
#include <utility>

#include "platform/path_syntax.h"

namespace refract::wesl {
namespace {

bool IsAbsolute(std::string_view path) { return !platform::RootOf(path).empty(); }

// Removes the root from `path`, and returns it with a forward slash.
std::string TakeRoot(std::string_view& path) {
  std::string root(platform::RootOf(path));
  path.remove_prefix(root.size());
  if (!root.empty()) root.back() = '/';
  return root;
}

// Removes the first name from `path` and returns it, or returns "" if none is left.
std::string_view TakeName(std::string_view& path) {
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find_first_of(platform::PathSeparators()));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    if (!name.empty() && name != ".") return name;
  }
  return {};
}

void AppendName(std::string& path, std::string_view name) {
  if (!path.empty() && path.back() != '/') path += '/';
  path += name;
}

}  // namespace

std::vector<std::string_view> NamesOf(std::string_view path) {
  std::vector<std::string_view> names;
  for (auto name = TakeName(path); !name.empty(); name = TakeName(path)) names.push_back(name);
  return names;
}

std::string JoinPaths(std::string_view folder, std::string_view path) {
  if (IsAbsolute(path)) {
    folder = path;
    path = {};
  }
  std::string joined = TakeRoot(folder);
  joined.reserve(folder.size() + path.size() + 1);
  for (std::string_view rest : {folder, path}) {
    for (auto name = TakeName(rest); !name.empty(); name = TakeName(rest)) AppendName(joined, name);
  }
  return joined;
}

std::string NormalizePath(std::string_view path) {
  std::string normal = TakeRoot(path);
  normal.reserve(path.size());
  for (auto name = TakeName(path); !name.empty(); name = TakeName(path)) {
    if (std::optional<std::string> parent = name == ".." ? LexicalParent(normal) : std::nullopt) {
      normal = *std::move(parent);
    } else if (name != ".." || !IsAbsolute(normal)) {
      AppendName(normal, name);
    }
  }
  return normal;
}

std::optional<std::string> LexicalParent(std::string_view path) {
  const size_t last = path.find_last_of(platform::PathSeparators()) + 1;
  const std::string_view name = path.substr(last);
  if (name.empty() || name == "..") return std::nullopt;
  return JoinPaths(path.substr(0, last), "");
}

std::optional<std::vector<std::string>> LexicalDescent(std::string_view outer,
                                                       std::string_view inner) {
  if (TakeRoot(outer) != TakeRoot(inner)) return std::nullopt;
  for (auto name = TakeName(outer); !name.empty(); name = TakeName(outer)) {
    if (TakeName(inner) != name) return std::nullopt;
  }
  const std::vector<std::string_view> names = NamesOf(inner);
  if (std::ranges::count(names, "..") != 0) return std::nullopt;
  return std::vector<std::string>(names.begin(), names.end());
}

}  // namespace refract::wesl
