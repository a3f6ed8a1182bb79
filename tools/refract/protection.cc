#include "tools/refract/protection.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "base/concat.h"
#include "expect/checks.h"
#include "host/errors.h"
#include "host/headers.h"
#include "platform/files.h"

namespace refract::tool {
namespace {

using host::UsageError;

// Sources and headers have these extensions too, though the command takes none as an input.
constexpr auto kSourceExtensions = std::to_array<std::string_view>(
    {".c", ".cc", ".clc", ".clh", ".cpp", ".h", ".hh", ".hpp", ".inc", ".inl", ".ocl", ".wesl"});

std::string IdentityOf(const std::string& path) {
  return path.empty() || path == "-" ? "" : platform::IdentityOf(path);
}

bool IsNamedAsSource(const std::string& path) {
  return host::LanguageOfPath(path) ||
         std::ranges::count(kSourceExtensions, platform::LowerCaseExtensionOf(path)) != 0;
}

// The path, and where it leads.
std::array<std::string, 2> NamesOf(const std::string& path) {
  return {path, platform::FollowLinks(path)};
}

// Whether the file exists, and holds something other than an earlier report.
bool MayBeUsersWork(const std::string& path) {
  if (!platform::IsRegularFile(path)) return false;
  const std::string text = platform::ReadFile(path);
  return !text.empty() && !text.starts_with("{\n  \"version\"") && !text.starts_with("<?xml");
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
    if (written.contains(IdentityOf(input == "-" ? "/dev/stdin" : input))) {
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
  // The usual rebuild finds its earlier report there, and is spared a second parse.
  if (MayBeUsersWork(report)) {
    const Paths read = host::FindReadHeaders(file, options);
    headers.insert(headers.end(), read.begin(), read.end());
  }
  return headers;
}

}  // namespace refract::tool
