#include "host/headers.h"

#include <optional>
#include <set>
#include <string_view>

#include "base/encoding.h"
#include "host/text.h"
#include "platform/files.h"

namespace refract::host {
namespace {

bool HasHeaders(const SourceFile& file) {
  return file.language == Language::kOpenCl || file.language == Language::kMsl;
}

// Returns nothing for a file that the compiler could not read either.
std::optional<std::string> ReadHeader(const std::string& path) {
  try {
    if (platform::IsRegularFile(path)) return platform::ReadFile(path);
    return std::nullopt;
  } catch (const platform::Error&) {
    return std::nullopt;
  }
}

// Returns the name in an #include or #import line, or "" for any other line.
std::string_view IncludedName(std::string_view line) {
  line = Trim(line);
  if (!Consume(line, "#")) return {};
  line = Trim(line);
  if (!Consume(line, "include") && !Consume(line, "import")) return {};
  line = Trim(line);
  if (Consume(line, "<")) return TakeUntil(line, '>');
  return Consume(line, "\"") ? TakeUntil(line, '"') : "";
}

}  // namespace

std::vector<std::string> FindNamedHeaders(const SourceFile& file, const Options& options) {
  if (!HasHeaders(file)) return {};
  std::vector<std::string> folders = {""};  // Slot 0 is for the including file's folder.
  for (const std::string& option : options.opencl_options) {
    if (option.starts_with("-I")) folders.push_back(option.substr(2));
  }
  std::vector<std::string> headers;
  std::set<std::string> seen;
  const auto scan = [&](const std::string& own_folder, std::string_view text) {
    folders.front() = own_folder;
    for (text = WithoutByteOrderMark(text); !text.empty();) {
      const std::string name(IncludedName(TakeLine(text)));
      if (name.empty()) continue;
      for (const std::string& folder : folders) {
        const std::string header = platform::JoinPath(folder, name);
        if (platform::IsRegularFile(header) && seen.insert(platform::IdentityOf(header)).second) {
          headers.push_back(header);
        }
      }
    }
  };
  scan(platform::FolderOf(file.name), file.text);
  for (size_t next = 0; next < headers.size(); ++next) {
    scan(platform::FolderOf(headers[next]), ReadHeader(headers[next]).value_or(""));
  }
  return headers;
}

std::vector<std::string> FindReadHeaders(const SourceFile& file, Options options) {
  std::vector<std::string> headers;
  options.read_file = [&](const std::string& path) {
    std::optional<std::string> text = ReadHeader(path);
    if (text) headers.push_back(path);
    return text;
  };
  if (HasHeaders(file) || file.language == Language::kWesl) Check(file.source(), options);
  return headers;
}

}  // namespace refract::host
