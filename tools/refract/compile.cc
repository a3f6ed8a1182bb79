// `refract check` and `refract compile`.

#include <algorithm>
#include <deque>
#include <map>

#include "base/concat.h"
#include "host/errors.h"
#include "host/source_file.h"
#include "platform/files.h"
#include "platform/parallel.h"
#include "tools/refract/commands.h"
#include "tools/refract/outputs.h"
#include "tools/refract/reporting.h"

namespace refract::tool {
namespace {

using host::UsageError;

// Does the jobs in parallel, prints their messages in order, and gives the worst status.
int RunJobs(size_t count, const std::function<int(size_t, std::string& messages)>& job) {
  std::vector<std::string> messages(count);
  std::vector<int> statuses(count);
  platform::ParallelFor(count, /*jobs=*/0, [&](size_t index) {
    statuses[index] = ReportErrors(messages[index], [&] { return job(index, messages[index]); });
  });
  for (const std::string& text : messages) platform::WriteStandardError(text);
  return std::ranges::max(statuses);
}

std::string EscapeForMake(std::string_view path) {
  std::string escaped;
  for (const char c : path) {
    if (c == '\n') throw UsageError("a depfile cannot name a file with a line break in its name");
    if (c == ' ' || c == '\t' || c == '#' || c == ':') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
  }
  return escaped;
}

std::string MakeRule(const CompileCommand& command, const Result& result) {
  std::string rule = EscapeForMake(command.output) + ':';
  for (const auto* paths : {&command.inputs, &result.included_files}) {
    for (const std::string& path : *paths) {
      if (path != "-") Append(rule, " \\\n  ", EscapeForMake(path));
    }
  }
  return rule + '\n';
}

Target ChooseTarget(const CompileCommand& command) {
  if (command.target) return *command.target;
  if (const std::optional<Target> named = host::TargetOfPath(command.output)) return *named;
  if (platform::LowerCaseExtensionOf(command.output).empty()) return Target::kSpirv;
  throw UsageError(Concat("cannot tell the target from the name '", command.output,
                          "'; say --to spirv, spvasm, msl, opencl, ir or object"));
}

// Compiles all the inputs into the one output.
int Link(const CompileCommand& command, std::string& messages) {
  std::deque<host::SourceFile> files;
  std::vector<Source> units;
  for (const std::string& path : command.inputs) {
    units.push_back(files.emplace_back(host::LoadSource(path, command.language)).source());
    if (command.inputs.size() > 1 && units.back().language == Language::kWgsl) {
      throw UsageError("only OpenCL C can be linked; --out-dir compiles each file on its own");
    }
    for (const auto* output :
         {&command.output, &command.reflection_file, &command.dependency_file}) {
      if (platform::IsSameFile(path, *output)) {
        throw UsageError(Concat("the output would replace the input '", path, '\''));
      }
    }
  }

  const Result result = Compile(units, command.options);
  if (const int status = Report(result, messages); status != kSuccess) return status;

  Outputs outputs;
  outputs.Add(command.output, result.code);
  if (!command.reflection_file.empty()) {
    outputs.Add(command.reflection_file, ToJson(result.reflection, command.options.target));
  }
  if (!command.dependency_file.empty()) {
    outputs.Add(command.dependency_file, MakeRule(command, result));
  }
  outputs.Commit();
  return kSuccess;
}

// One command for each input, with an output in the folder.
std::vector<CompileCommand> Separate(CompileCommand command) {
  const std::vector<std::string> inputs = std::move(command.inputs);
  std::vector<CompileCommand> commands;
  std::map<std::string, std::string> input_of;
  for (const std::string& input : inputs) {
    if (input == "-") throw UsageError("standard input has no name to give a file in --out-dir");
    command.inputs = {input};
    command.output = platform::JoinPath(
        command.output_folder,
        Concat(platform::StemOf(input), host::NameOf(command.options.target).extension));
    if (const auto [other, added] = input_of.emplace(command.output, input); !added) {
      throw UsageError(Concat('\'', other->second, "' and '", input, "' would both be written to '",
                              command.output, '\''));
    }
    commands.push_back(command);
  }
  return commands;
}

}  // namespace

int Execute(const CheckCommand& command) {
  return RunJobs(command.inputs.size(), [&](size_t index, std::string& messages) {
    const host::SourceFile file = host::LoadSource(command.inputs[index], command.language);
    return Report(Check(file.source(), command.options), messages);
  });
}

int Execute(const CompileCommand& command) {
  std::vector<CompileCommand> jobs = {command};
  CompileCommand& whole = jobs.front();
  whole.options.target = ChooseTarget(command);
  if (!command.output_folder.empty()) {
    jobs = Separate(whole);
    platform::CreateFolders(command.output_folder);
  } else if (command.output.empty()) {
    if (!command.dependency_file.empty()) throw UsageError("--depfile needs -o, to name the rule");
    const Target target = whole.options.target;
    const bool binary = target == Target::kSpirv || target == Target::kObject;
    if (binary && platform::StandardOutputIsTerminal()) {
      throw UsageError("the output is binary; give -o FILE, or a text target such as --to spvasm");
    }
    whole.output = "-";
  }
  return RunJobs(jobs.size(),
                 [&](size_t index, std::string& messages) { return Link(jobs[index], messages); });
}

}  // namespace refract::tool
