#include "host/source_file.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "host/errors.h"
#include "platform/files.h"

namespace refract::host {
namespace {

constexpr auto kTargetNames = std::to_array<TargetName>({
    {Target::kSpirv, "spirv", ".spv"},
    {Target::kSpirvAssembly, "spvasm", ".spvasm"},
    {Target::kMsl, "msl", ".metal"},
    {Target::kOpenCl, "opencl", ".cl"},
    {Target::kIr, "ir", ".ir"},
    {Target::kObject, "object", ".ro"},
});

// By its byte-order mark, or else by the zero half of its first two characters.
bool IsUtf16(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return true;
  if (text.size() < 4) return false;
  return (text[0] == '\0') != (text[1] == '\0') && (text[0] == '\0') == (text[2] == '\0') &&
         (text[1] == '\0') == (text[3] == '\0');
}

}  // namespace

SourceFile LoadSource(const std::string& path, std::optional<Language> language) {
  SourceFile file;
  file.name = path == "-" ? "<stdin>" : path;
  if (!language) language = LanguageOfPath(path);
  if (language || path != "-") {
    file.text = path == "-" ? platform::ReadStandardInput() : platform::ReadFile(path);
  }
  if (!language) {
    throw UsageError(Concat("cannot tell the language of '", file.name,
                            "' from its extension; say --from wgsl, opencl, msl or object"));
  }
  file.language = *language;
  if (file.language == Language::kObject) return file;

  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (file.text.starts_with(kByteOrderMark)) file.text.erase(0, kByteOrderMark.size());
  if (IsUtf16(file.text)) {
    throw EncodingError(Format({.message = "the file is in UTF-16; save it as UTF-8",
                                .file = file.name,
                                .line = 1,
                                .column = 1}));
  }
  return file;
}

std::optional<Language> LanguageOfPath(const std::string& path) {
  const std::string extension = platform::LowerCaseExtensionOf(path);
  if (extension == ".wgsl") return Language::kWgsl;
  if (extension == ".cl") return Language::kOpenCl;
  if (extension == ".metal" || extension == ".msl") return Language::kMsl;
  if (extension == ".ro") return Language::kObject;
  return std::nullopt;
}

const TargetName& NameOf(Target target) {
  return *std::ranges::find(kTargetNames, target, &TargetName::target);
}

Target ParseTarget(std::string_view name) {
  const auto found = std::ranges::find(kTargetNames, name, &TargetName::name);
  if (found != kTargetNames.end()) return found->target;
  throw UsageError(
      Concat("unknown target '", name, "'; there are spirv, spvasm, msl, opencl, ir and object"));
}

std::optional<Target> TargetOfPath(const std::string& path) {
  const std::string extension = platform::LowerCaseExtensionOf(path);
  if (extension == ".msl") return Target::kMsl;
  const auto found = std::ranges::find(kTargetNames, extension, &TargetName::extension);
  if (found == kTargetNames.end()) return std::nullopt;
  return found->target;
}

std::string FormatDiagnostics(const Result& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics) text += Format(diagnostic);
  return text;
}

}  // namespace refract::host
