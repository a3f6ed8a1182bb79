#include "tools/refract/file_launch.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <variant>

#include "base/concat.h"
#include "expect/checks.h"
#include "host/errors.h"
#include "platform/files.h"
#include "tools/refract/command_line.h"
#include "tools/refract/idle_flags.h"

namespace refract::tool {
namespace {

bool IsSame(const host::ShaderName& first, const host::ShaderName& second) {
  return first.entry_point == second.entry_point &&
         (first.path == second.path ||
          (!first.path.empty() && !second.path.empty() &&
           platform::IdentityOf(first.path) == platform::IdentityOf(second.path)));
}

bool Suits(const expect::Run& run, const RunCommand& command) {
  if (run.inputs.empty()) return false;
  if (const std::optional<host::DrawCall>& draw = command.work.draw) {
    return run.work.draw && IsSame(run.work.draw->vertex, draw->vertex) &&
           IsSame(run.work.draw->fragment.value_or(host::ShaderName()),
                  draw->fragment.value_or(host::ShaderName()));
  }
  const std::string& entry_point = command.options.entry_point;
  if (entry_point.empty()) return true;
  return !run.work.draw && (run.entry_point.empty() || run.entry_point == entry_point);
}

// The sizes of a launch depend on each other, so the command gives all of them or none.
bool GivesSizes(const RunCommand& command) {
  constexpr auto kFlags =
      std::to_array<std::string_view>({"--workgroups", "--global", "--local", "--offset",
                                       "--vertices", "--instances", "--topology"});
  return std::ranges::find_first_of(command.flags, kFlags) != command.flags.end();
}

host::Work MergeWork(const RunCommand& command, host::Work work) {
  const std::optional<host::DrawCall>& given = command.work.draw;
  if (GivesSizes(command) && !given) return {.grid = command.work.grid, .path = work.path};
  if (GivesSizes(command)) {
    work.draw->vertices = given->vertices;
    work.draw->instances = given->instances;
    work.draw->state.topology = given->state.topology;
  }
  for (const std::string& text : command.draw_state) work.draw->Apply(text);
  return work;
}

RunCommand FillIn(const RunCommand& command, const expect::TestFile& file, const expect::Run& run) {
  Options options = file.OptionsWith(run.flags);
  if (!run.entry_point.empty()) options.entry_point = run.entry_point;
  RunCommand filled = std::get<RunCommand>(ParseCommandLine(command.words, options));
  filled.work = MergeWork(command, run.work);
  filled.data_folder = platform::FolderOf(command.input);
  for (const expect::Input& input : run.inputs) {
    if (input.TakesPrevious()) {
      throw host::UsageError(Concat("the launch at line ", run.position.line,
                                    " needs an earlier one's results; give each --arg instead"));
    }
    filled.arguments.push_back({input.name, input.text});
  }
  return filled;
}

}  // namespace

RunCommand WithFileLaunch(const RunCommand& command, const host::SourceFile& file) {
  const bool is_text = file.language != Language::kSpirv && file.language != Language::kObject;
  if (!command.arguments.empty() || !is_text) return command;
  const expect::CaseSettings settings = {.apply_flags = ApplyFlags};
  expect::TestFile test = {.source = file, .settings = settings};
  try {
    test.directives = expect::ParseDirectives(file.source());
    if (!test.directives.modules.words.empty()) return command;
    for (const expect::Run& run : test.directives.runs) {
      if (!Suits(run, command)) continue;
      if (!run.only_variants.empty()) test.variant = run.only_variants.front();
      return FillIn(command, test, run);
    }
  } catch (const expect::Failure& failure) {
    // The entry point may need no arguments, so this must not stop the run.
    const std::string message =
        Concat("the directives are not used: line ", failure.position().line, ": ", failure.what());
    PrintWarnings(AsWarnings({&message, 1}, command.options));
  }
  return command;
}

}  // namespace refract::tool
