#include "frontend/wesl/files.h"

#include <new>

#include "base/budget.h"
#include "base/encoding.h"
#include "base/error.h"
#include "frontend/wesl/paths.h"
#include "platform/files.h"

namespace refract::wesl {
namespace {

constexpr std::string_view kTooLong = "the source, with all that it imports, has more bytes";

}  // namespace

const SourceFile* Files::Read(const std::string& path, SourceSet& sources) {
  std::string name = reader_ ? NormalizePath(path) : path;
  const std::optional<std::string> text = ReadText(name);
  if (!text) return nullptr;
  paths_read_.push_back(name);
  return &Add(std::move(name), *text, sources);
}

const SourceFile& Files::Add(std::string name, std::string_view text, SourceSet& sources) {
  if (IsUtf16(text)) {
    const uint32_t start = sources.Add(std::move(name), "").base;
    Refuse(DiagnosticCode::kSyntax, {start, start}, kUtf16Message);
  }
  bytes_ += text.size();
  RequireWithin(bytes_, wgsl_limits::kMaxSourceBytes, kTooLong, {});
  return sources.Add(std::move(name), std::string(WithoutByteOrderMark(text)),
                     LineBreaks::kUnicode);
}

void Files::Close() {
  reader_ = [](const std::string& /*path*/) { return std::optional<std::string>(); };
}

std::optional<std::string> Files::ReadText(const std::string& path) const {
  if (reader_) {
    try {
      return reader_(path);
    } catch (const std::bad_alloc&) {
      throw;
    } catch (...) {
      Refuse(DiagnosticCode::kMissingInclude, {}, "cannot read '", path, "': the reader failed");
    }
  }
  // Reading a device or a FIFO might never end.
  if (!platform::IsRegularFile(path)) return std::nullopt;
  RequireWithin(platform::SizeOfFile(path), wgsl_limits::kMaxSourceBytes, kTooLong, {});
  try {
    return platform::ReadFile(path);
  } catch (const platform::Error& error) {
    Refuse(DiagnosticCode::kMissingInclude, {}, error.what());
  }
}

std::string Files::Identify(const std::string& folder) {
  if (reader_) return NormalizePath(folder);
  const auto [known, is_new] = identities_.try_emplace(folder);
  if (!is_new) return known->second;
  const std::optional<std::string> real = platform::RealPathOf(platform::JoinPath(folder, "."));
  known->second = real ? *real : NormalizePath(folder);
  return known->second;
}

std::optional<std::string> Files::ParentOf(const std::string& folder) {
  if (auto parent = LexicalParent(reader_ ? NormalizePath(folder) : folder)) return parent;
  if (reader_ || !platform::IsFolder(JoinPaths(folder, ".."))) return std::nullopt;
  std::string parent = JoinPaths(folder, "..");
  if (Identify(parent) == Identify(folder)) return std::nullopt;
  return parent;
}

std::optional<std::vector<std::string>> Files::Descent(const std::string& outer,
                                                       const std::string& inner) {
  // The spelling comes first, since a folder inside a package may be a link to elsewhere.
  if (auto names = LexicalDescent(outer, inner)) return names;
  return LexicalDescent(Identify(outer), Identify(inner));
}

}  // namespace refract::wesl
