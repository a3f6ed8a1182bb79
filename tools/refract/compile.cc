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
#include "tools/refract/make_rule.h"
#include "tools/refract/outputs.h"
#include "tools/refract/reporting.h"

namespace refract::tool {
namespace {

using host::UsageError;

// What one job has to say, and to write.
struct Log {
  int Add(const Result& result) {
    diagnostics = result.diagnostics;
    headers = result.included_files;
    return Report(result, messages);
  }

  std::string messages;
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> headers;
  Outputs outputs;
};

// Does the jobs in parallel, prints their messages in order, and gives the worst status.
int RunJobs(size_t count, const std::string& diagnostics_file,
            const std::function<int(size_t, Log&)>& job) {
  std::vector<Log> logs(count);
  std::vector<int> statuses(count);
  platform::ParallelFor(count, /*jobs=*/0, [&](size_t index) {
    statuses[index] = ReportErrors(logs[index].messages, [&] {
      const int status = job(index, logs[index]);
      // An only job's files wait for the diagnostics, so that they all fail together.
      if (count > 1) logs[index].outputs.Commit();
      return status;
    });
  });
  std::vector<Diagnostic> diagnostics;
  for (const Log& log : logs) {
    platform::WriteStandardError(log.messages);
    diagnostics.insert(diagnostics.end(), log.diagnostics.begin(), log.diagnostics.end());
  }
  for (const Log& log : logs) RefuseToReplace(log.headers, {diagnostics_file});
  Outputs last = count == 1 ? std::move(logs.front().outputs) : Outputs();
  if (!diagnostics_file.empty()) last.Add(diagnostics_file, ToJson(diagnostics));
  last.Commit();
  return std::ranges::max(statuses);
}

std::vector<std::string> OutputPaths(const CompileCommand& command) {
  return {command.output, command.reflection_file, command.dependency_file,
          command.diagnostics_file};
}

Target ChooseTarget(const CompileCommand& command) {
  if (command.target) return *command.target;
  if (const std::optional<Target> named = host::TargetOfPath(command.output)) return *named;
  if (platform::LowerCaseExtensionOf(command.output).empty()) return Target::kSpirv;
  throw UsageError(Concat("cannot tell the target from the name '", command.output,
                          "'; say --to spirv, spvasm, msl, opencl, ir or object"));
}

// Compiles all the inputs into the one output.
int Link(const CompileCommand& command, Log& log) {
  std::deque<host::SourceFile> files;
  std::vector<Source> units;
  for (const std::string& path : command.inputs) {
    units.push_back(files.emplace_back(host::LoadSource(path, command.language)).source());
    if (command.inputs.size() > 1 && units.back().language == Language::kWgsl) {
      throw UsageError("only OpenCL C can be linked; --out-dir compiles each file on its own");
    }
  }
  const Result result = Compile(units, command.options);
  if (const int status = log.Add(result); status != kSuccess) return status;
  RefuseToReplace(result.included_files,
                  {command.output, command.reflection_file, command.dependency_file});

  Outputs outputs;
  outputs.Add(command.output, result.code);
  if (!command.reflection_file.empty()) {
    outputs.Add(command.reflection_file, ToJson(result.reflection, command.options.target));
  }
  if (!command.dependency_file.empty()) {
    outputs.Add(command.dependency_file,
                MakeRule(command.output, command.inputs, result.included_files));
    log.messages += MakeRuleWarning(command.output, command.inputs.front());
  }
  log.outputs = std::move(outputs);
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
  RefuseToReplace(command.inputs, {command.diagnostics_file});
  return RunJobs(command.inputs.size(), command.diagnostics_file, [&](size_t index, Log& log) {
    const host::SourceFile file = host::LoadSource(command.inputs[index], command.language);
    return log.Add(Check(file.source(), command.options));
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
  for (const CompileCommand& job : jobs) RefuseToReplace(job.inputs, OutputPaths(job));
  return RunJobs(jobs.size(), command.diagnostics_file,
                 [&](size_t index, Log& log) { return Link(jobs[index], log); });
}

}  // namespace refract::tool
