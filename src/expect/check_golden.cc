#include "base/concat.h"
#include "base/encoding.h"
#include "base/output_marks.h"
#include "expect/checks.h"
#include "expect/unified_diff.h"
#include "platform/files.h"
#include "platform/path_syntax.h"

namespace refract::expect {
namespace {

using Verdict = Outcome::Verdict;

constexpr std::string_view kGoldenMark = ".golden";

// Removes the differences that a comparison with a golden ignores. These are the kind of line
// break, which editors and version control change, and the line that marks the text as generated.
std::string Normalize(std::string_view text) {
  std::string plain;
  for (text = WithoutByteOrderMark(text); !text.empty();) Append(plain, TakeLine(text), '\n');
  if (plain.starts_with(kGeneratedLine)) plain.erase(0, kGeneratedLine.size());
  return plain;
}

Result CompileGolden(TestFile file, Target target) {
  Options options = file.OptionsWith();
  if (options.source_lines) {
    // The output contains file names. Compile as if from the source's folder, so that the golden
    // does not depend on how the path was typed.
    const std::string folder = platform::FolderOf(file.source.name);
    file.source.name.erase(0, file.source.name.find_last_of(platform::PathSeparators()) + 1);
    options = file.OptionsWith();
    options.read_file = [folder](const std::string& path) -> std::optional<std::string> {
      for (const std::string& place : {platform::JoinPath(folder, path), path}) {
        if (platform::Exists(place) && !platform::IsFolder(place)) return platform::ReadFile(place);
      }
      return std::nullopt;
    };
  }
  options.target = target;
  return Compile(file.program().source(), options);
}

}  // namespace

std::string GoldenPath(const std::string& source, Target target) {
  return Concat(source, kGoldenMark, host::NameOf(target).extension);
}

bool IsGoldenPath(const std::string& path) {
  const std::string stem = platform::StemOf(path);
  const std::string source = platform::StemOf(stem);
  return stem.ends_with(kGoldenMark) && (host::LanguageOfPath(source) || IsForeignSource(source));
}

Outcome CheckGolden(const TestFile& file, Target target) {
  const Result result = CompileGolden(file, target);
  if (!result.ok()) return {Verdict::kFailed, host::FormatDiagnostics(result)};

  const std::string path = GoldenPath(file.source.name, target);
  const bool exists = platform::Exists(path);
  const std::string golden = exists ? platform::ReadFile(path) : "";
  if (exists && Normalize(golden) == Normalize(result.code)) return {};
  if (file.settings.update_goldens) {
    platform::ReplaceFile(path, result.code);
    return {Verdict::kUpdated, path};
  }
  if (!exists) return {Verdict::kFailed, Concat('\'', path, "' is missing; --update writes it")};
  if (IsUtf16(golden)) return {Verdict::kFailed, Concat(path, ": ", kUtf16Message)};
  return {Verdict::kFailed, Concat("--- ", path, "\n+++ the output\n",
                                   UnifiedDiff(Normalize(golden), Normalize(result.code)),
                                   "If this change is right, --update accepts it.")};
}

}  // namespace refract::expect
