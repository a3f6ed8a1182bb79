#include "tools/refract/protection.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <system_error>

#include "base/concat.h"
#include "base/output_marks.h"
#include "expect/checks.h"
#include "expect/html_report.h"
#include "host/errors.h"
#include "host/headers.h"
#include "host/scalar.h"
#include "platform/files.h"
#include "platform/native_path.h"

namespace refract::tool {
namespace {

using host::UsageError;

// Sources and headers have these extensions too, though the command takes none as an input.
constexpr auto kSourceExtensions = std::to_array<std::string_view>(
    {".c", ".cc", ".clc", ".clh", ".cpp", ".h", ".hh", ".hpp", ".inc", ".inl", ".ocl"});

std::string IdentityOf(const std::string& path) {
  return path.empty() || path == "-" ? "" : platform::IdentityOf(path);
}

bool IsNamedAsSource(const std::string& path) {
  return host::LanguageOfPath(path) ||
         std::ranges::count(kSourceExtensions, platform::LowerCaseExtensionOf(path)) != 0;
}

// Returns the path itself, and the path after following symbolic links.
std::array<std::string, 2> NamesOf(const std::string& path) {
  return {path, platform::FollowLinks(path)};
}

// Whether the file exists, and holds something other than an earlier report.
bool MayBeUsersWork(const std::string& path) {
  if (!platform::IsRegularFile(path)) return false;
  const std::string text = platform::ReadFile(path);
  return !text.empty() && !text.starts_with("{\n  \"version\"") && !text.starts_with("<?xml");
}

// Whether the file exists, and holds something other than earlier MSL or OpenCL C output.
bool MayBeHandWritten(const std::string& path) {
  if (!platform::IsRegularFile(path)) return false;
  const std::string text = platform::ReadFile(path);
  return !text.empty() && !IsGeneratedText(text);
}

// The name of an object's first unit. docs/opencl-c.md has the format.
std::string FirstUnitOf(const std::string& path) {
  constexpr size_t kLengthOffset = 32;
  constexpr size_t kNameOffset = 40;
  const std::string object = platform::IsRegularFile(path) ? platform::ReadFile(path) : "";
  if (object.size() < kNameOffset) return {};
  const auto length = std::as_bytes(std::span(object)).subspan(kLengthOffset);
  return object.substr(kNameOffset, host::Scalar::Load(ScalarType::kU64, length).bits);
}

// Whether the file is a library that was made from one of these objects.
bool IsLibraryOf(const std::string& path, const Paths& objects) {
  return host::LanguageOfPath(path) == Language::kObject &&
         std::ranges::count(objects, FirstUnitOf(path), FirstUnitOf) != 0;
}

bool AreInOneFolder(const std::string& first, const std::string& second) {
  std::error_code one_is_missing;
  return std::filesystem::equivalent(platform::NativePath(platform::FolderOf(first)) / ".",
                                     platform::NativePath(platform::FolderOf(second)) / ".",
                                     one_is_missing);
}

}  // namespace

void RefuseToReplace(const Paths& inputs, const Paths& outputs) {
  std::map<std::string, const std::string*> written;
  for (const std::string& output : outputs) {
    const std::string identity = IdentityOf(output);
    if (!identity.empty() && !written.emplace(identity, &output).second) {
      throw UsageError(Concat("two outputs would both be written to '", output, '\''));
    }
  }
  if (written.empty()) return;
  for (const std::string& input : inputs) {
    if (written.contains(input == "-" ? platform::IdentityOfStandardInput() : IdentityOf(input))) {
      throw UsageError(Concat("the output would replace the input '", input, '\''));
    }
  }
}

void RefuseSourceName(std::string_view flag, const std::string& path, const Paths& sources) {
  for (const std::string& name : NamesOf(path)) {
    const std::string extension = platform::LowerCaseExtensionOf(name);
    const bool is_like_an_input =
        !extension.empty() &&
        std::ranges::count(sources, extension, platform::LowerCaseExtensionOf) != 0 &&
        MayBeUsersWork(name);
    const bool is_golden = expect::IsGoldenPath(name);
    if (!is_golden && !IsNamedAsSource(name) && !is_like_an_input) continue;
    throw UsageError(Concat(flag, " would write to '", name, "', which has the name of a ",
                            is_golden ? "golden" : "source", "; give it a file of its own"));
  }
}

void RefuseWrongName(const std::string& path, Target target) {
  for (const std::string& name : NamesOf(path)) {
    if (!platform::Exists(name)) continue;
    if (expect::IsGoldenPath(name)) {
      throw UsageError(Concat("the output would replace the golden '", name,
                              "'; 'refract test --update' rewrites goldens"));
    }
    if (host::LanguageOfPath(name) && host::TargetOfPath(name) != target) {
      throw UsageError(Concat("the output is ", host::NameOf(target).name, ", but would replace '",
                              name, "', which has the name of a source in another language"));
    }
  }
}

void RefuseFirstOfPattern(const std::string& output, const Paths& inputs) {
  const std::string extension = platform::LowerCaseExtensionOf(output);
  const bool is_like_next =
      !extension.empty() && extension == platform::LowerCaseExtensionOf(inputs.front());
  if (!is_like_next && std::ranges::count(kSourceExtensions, extension) == 0) return;
  if (!MayBeHandWritten(output) || IsLibraryOf(output, inputs)) return;
  throw UsageError(Concat("-o would replace '", output, "', which looks like the first source of ",
                          "a pattern; if it is the output, put -o after the inputs"));
}

void RefuseSourcesBeside(const Paths& inputs, const Paths& outputs) {
  for (const std::string& output : outputs) {
    const std::optional<Language> language = host::LanguageOfPath(output);
    const auto is_beside = [&](const std::string& input) { return AreInOneFolder(input, output); };
    if (language && language != Language::kObject && MayBeHandWritten(output) &&
        std::ranges::any_of(inputs, is_beside)) {
      throw UsageError(Concat("--out-dir would replace '", output, "', which looks like a source; ",
                              "remove it, or choose another folder"));
    }
  }
}

void RefuseHandWritten(const std::string& header) {
  if (!MayBeHandWritten(header)) return;
  throw UsageError(Concat("the header would replace '", header, "', which Refract did not write; ",
                          "remove it, or choose another name"));
}

void RefuseHandWrittenWgsl(const std::string& output) {
  const auto is_wgsl = [](const std::string& name) {
    return host::LanguageOfPath(name) == Language::kWgsl;
  };
  if (std::ranges::none_of(NamesOf(output), is_wgsl) || !MayBeHandWritten(output)) return;
  throw UsageError(Concat("the output would replace '", output, "', which Refract did not write; ",
                          "remove it, or choose another name"));
}

void RefuseAllButReport(const std::string& path) {
  if (IdentityOf(path).empty() || !platform::IsRegularFile(path)) return;
  const std::string text = platform::ReadFile(path);
  if (text.empty() || expect::IsHtmlReport(text)) return;
  throw UsageError(Concat("--report would replace '", path, "', which is not an earlier report; ",
                          "remove it, or choose another name"));
}

void RefuseLinkToSource(const std::string& golden) {
  const std::string destination = platform::FollowLinks(golden);
  if (expect::IsGoldenPath(destination) || !IsNamedAsSource(destination)) return;
  throw UsageError(
      Concat("the golden '", golden, "' is a link to the source '", destination, '\''));
}

Paths FindHeadersAtRisk(const host::SourceFile& file, const Options& options, const Paths& outputs,
                        const std::string& report) {
  if (std::ranges::none_of(outputs, platform::IsRegularFile)) return {};
  Paths headers = host::FindNamedHeaders(file, options);
  // Finding headers that a macro names takes a second parse. A usual rebuild avoids that, because
  // the file that it replaces is its own earlier report.
  if (MayBeUsersWork(report)) {
    const Paths read = host::FindReadHeaders(file, options);
    headers.insert(headers.end(), read.begin(), read.end());
  }
  return headers;
}

}  // namespace refract::tool
