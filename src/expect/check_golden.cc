#include "base/concat.h"
#include "expect/checks.h"
#include "host/text.h"
#include "platform/files.h"
#include "platform/process.h"

namespace refract::expect {
namespace {

using Verdict = Outcome::Verdict;

constexpr std::string_view kGoldenMark = ".golden";

// Editors and version control change line breaks, so those do not count.
std::vector<std::string> SplitLines(std::string_view text) {
  host::Consume(text, "\xEF\xBB\xBF");
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::string& line = lines.emplace_back(host::TakeUntil(text, '\n'));
    if (line.ends_with('\r')) line.pop_back();
  }
  return lines;
}

std::string UnifiedDiff(const std::string& golden_path, const std::string& output) {
  constexpr double kTimeLimit = 30;
  const platform::TemporaryFolder folder;
  platform::ReplaceFile(folder.PathOf("output"), output);
  return platform::RunProcess({"diff", "-u", "--strip-trailing-cr", "--label", golden_path,
                               "--label", "the output", "--", golden_path, folder.PathOf("output")},
                              kTimeLimit)
      .output;
}

Result CompileGolden(TestFile file, Target target) {
  Options options = file.OptionsWith();
  if (options.source_lines) {
    // The output names its files. Seen from their folder, it does not matter how that was typed.
    const std::string folder = platform::FolderOf(file.source.name);
    file.source.name.erase(0, file.source.name.rfind('/') + 1);
    options = file.OptionsWith();
    options.read_file = [folder](const std::string& path) -> std::optional<std::string> {
      for (const std::string& place : {platform::JoinPath(folder, path), path}) {
        if (platform::Exists(place) && !platform::IsFolder(place)) return platform::ReadFile(place);
      }
      return std::nullopt;
    };
  }
  options.target = target;
  return Compile(file.source.source(), options);
}

}  // namespace

bool IsGoldenPath(const std::string& path) { return platform::StemOf(path).ends_with(kGoldenMark); }

Outcome CheckGolden(const TestFile& file, Target target) {
  const Result result = CompileGolden(file, target);
  if (!result.ok()) return {Verdict::kFailed, host::FormatDiagnostics(result)};

  const std::string path = Concat(file.source.name, kGoldenMark, host::NameOf(target).extension);
  const bool exists = platform::Exists(path);
  if (exists && SplitLines(platform::ReadFile(path)) == SplitLines(result.code)) return {};
  if (file.settings.update_goldens) {
    platform::ReplaceFile(path, result.code);
    return {Verdict::kUpdated, path};
  }
  if (!exists) return {Verdict::kFailed, Concat('\'', path, "' is missing; --update writes it")};
  return {Verdict::kFailed,
          UnifiedDiff(path, result.code) + "If this change is right, --update accepts it."};
}

}  // namespace refract::expect
