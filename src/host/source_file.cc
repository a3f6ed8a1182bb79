#include "host/source_file.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "base/encoding.h"
#include "base/language.h"
#include "base/limits.h"
#include "host/errors.h"
#include "platform/files.h"

namespace refract::host {
namespace {

constexpr auto kTargetNames = std::to_array<TargetName>({
    {Target::kSpirv, "spirv", ".spv"},
    {Target::kSpirvAssembly, "spvasm", ".spvasm"},
    {Target::kMsl, "msl", ".metal"},
    {Target::kOpenCl, "opencl", ".cl"},
    {Target::kWgsl, "wgsl", ".wgsl"},
    {Target::kHlsl, "hlsl", ".hlsl"},
    {Target::kGlsl, "glsl", ".glsl"},
    {Target::kIr, "ir", ".ir"},
    {Target::kObject, "object", ".ro"},
});

}  // namespace

std::string ReadInputFile(const std::string& path) {
  if (path == "-") return platform::ReadStandardInput();
  if (platform::SizeOfFile(path) > command_limits::kMaxFileBytes) {
    throw UsageError(Concat("cannot read '", path, "': it is longer than the limit of ",
                            command_limits::kMaxFileBytes, " bytes"));
  }
  return platform::ReadFile(path);
}

SourceFile LoadSource(const std::string& path, std::optional<Language> language) {
  SourceFile file;
  file.name = path == "-" ? "<stdin>" : path;
  if (!language) language = LanguageOfPath(path);
  // LanguageOfPath leaves out .spv, since such a file is an output that may be replaced.
  if (!language && TargetOfPath(path) == Target::kSpirv) language = Language::kSpirv;
  if (language || path != "-") file.text = ReadInputFile(path);
  if (!language) {
    throw UsageError(
        Concat("cannot tell the language of '", file.name,
               "' from its extension; say --from wgsl, wesl, opencl, spirv, msl or object"));
  }
  file.language = *language;
  if (IsWgslOrWesl(file.language)) {
    file.text.erase(0, file.text.size() - WithoutByteOrderMark(file.text).size());
  } else if (file.language != Language::kObject && file.language != Language::kSpirv) {
    file.text = WithoutMarkOrTerminator(file.text);
  }
  return file;
}

std::optional<Language> LanguageOfPath(const std::string& path) {
  const std::string extension = platform::LowerCaseExtensionOf(path);
  if (extension == ".wgsl") return Language::kWgsl;
  if (extension == ".wesl") return Language::kWesl;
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
  throw UsageError(Concat("unknown target '", name,
                          "'; there are spirv, spvasm, msl, opencl, wgsl, hlsl, glsl, ir and "
                          "object, and for compile, header"));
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
