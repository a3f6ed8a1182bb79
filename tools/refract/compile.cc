// `refract check` and `refract compile`.

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <span>
#include <utility>

#include "base/concat.h"
#include "base/language.h"
#include "expect/checks.h"
#include "host/errors.h"
#include "host/source_file.h"
#include "platform/files.h"
#include "platform/parallel.h"
#include "tools/refract/commands.h"
#include "tools/refract/idle_flags.h"
#include "tools/refract/make_rule.h"
#include "tools/refract/outputs.h"
#include "tools/refract/protection.h"
#include "tools/refract/reporting.h"
#include "tools/refract/struct_header.h"

namespace refract::tool {
namespace {

using host::UsageError;

constexpr std::string_view kHeaderExtension = ".h";

// What one job read, has to say, and would write.
struct Log {
  Source Load(const std::string& path, std::optional<Language> language) {
    return files.emplace_back(host::LoadSource(path, language)).source();
  }

  int Add(Result& result) {
    for (Diagnostic& diagnostic : result.diagnostics) {
      if (is_one_of_many && diagnostic.file.empty() && diagnostic.severity != Severity::kNote) {
        diagnostic.file = files.front().name;
      }
    }
    diagnostics = result.diagnostics;
    headers = result.included_files;
    return Report(result, messages);
  }

  bool is_one_of_many = false;  // Then a diagnostic with no place must still name the input.
  std::deque<host::SourceFile> files;
  Paths headers;
  std::string messages;
  std::vector<Diagnostic> diagnostics;
  std::vector<std::pair<std::string, std::string>> outputs;  // Each is a path and its contents.
};

// What the jobs of one command share.
struct Batch {
  size_t count;
  const Paths& inputs;
  Paths outputs;  // Every file that they may write, except the diagnostics file.
  const std::string& diagnostics_file;
  std::optional<Target> target;
  const Options& options;
  const FlagNames& flags;
};

void RefuseToReplaceSources(const Batch& batch) {
  Paths outputs = batch.outputs;
  outputs.push_back(batch.diagnostics_file);
  RefuseToReplace(batch.inputs, outputs);
  RefuseSourceName("--diagnostics", batch.diagnostics_file, batch.inputs);
}

void RefuseToReplaceHeaders(const Batch& batch, std::span<const Log> logs) {
  Paths existing = batch.outputs;
  existing.push_back(batch.diagnostics_file);
  std::erase_if(existing, [](const std::string& path) { return !platform::IsRegularFile(path); });
  Paths headers;
  for (const Log& log : logs) {
    headers.insert(headers.end(), log.headers.begin(), log.headers.end());
    for (const host::SourceFile& file : log.files) {
      const Paths more = FindHeadersAtRisk(file, batch.options, existing, batch.diagnostics_file);
      headers.insert(headers.end(), more.begin(), more.end());
    }
  }
  RefuseToReplace(headers, existing);
}

std::vector<Diagnostic> WarnOfIdleFlags(const Batch& batch, std::span<const Log> logs) {
  std::vector<Use> uses;
  for (const Log& log : logs) {
    for (const host::SourceFile& file : log.files) uses.push_back({&file, batch.target});
  }
  if (uses.size() != batch.inputs.size()) return {};  // An input that failed to load may use them.
  std::vector<Diagnostic> warnings =
      AsWarnings(FindIdleFlags(batch.flags, batch.options, uses), batch.options);
  PrintWarnings(warnings);
  return warnings;
}

// Runs the jobs in parallel, prints their messages in order, and returns the worst status. Nothing
// is written until all have ended, since one job's output may be another's header.
int RunJobs(const Batch& batch, const std::function<int(size_t, Log&)>& job) {
  std::vector<Log> logs(batch.count, {.is_one_of_many = batch.count > 1});
  std::vector<int> statuses(batch.count);
  platform::ParallelFor(batch.count, /*jobs=*/0, [&](size_t index) {
    statuses[index] = ReportErrors(logs[index].messages, [&] { return job(index, logs[index]); });
  });
  std::vector<Diagnostic> diagnostics;
  for (const Log& log : logs) {
    platform::WriteStandardError(log.messages);
    diagnostics.insert(diagnostics.end(), log.diagnostics.begin(), log.diagnostics.end());
  }
  const std::vector<Diagnostic> warnings = WarnOfIdleFlags(batch, logs);
  diagnostics.insert(diagnostics.end(), warnings.begin(), warnings.end());
  RefuseToReplaceHeaders(batch, logs);

  // If there is only one job, its files and the diagnostics file are committed together, so that
  // either all are written or none is.
  Log& last = batch.count == 1 ? logs.front() : logs.emplace_back();
  if (!batch.diagnostics_file.empty()) {
    last.outputs.emplace_back(batch.diagnostics_file, ToJson(diagnostics));
  }
  std::string messages;
  for (const Log& log : logs) {
    statuses.push_back(ReportErrors(messages, [&] {
      Outputs files;
      for (const auto& [path, contents] : log.outputs) files.Add(path, contents);
      files.Commit();
      return kSuccess;
    }));
  }
  platform::WriteStandardError(messages);
  return std::ranges::max(statuses);
}

Target ChooseTarget(const CompileCommand& command) {
  if (command.writes_header) return Target::kIr;
  if (command.target) return *command.target;
  if (const std::optional<Target> named = host::TargetOfPath(command.output)) return *named;
  if (platform::LowerCaseExtensionOf(command.output).empty()) return Target::kSpirv;
  throw UsageError(
      Concat("cannot tell the target from the name '", command.output,
             "'; say --to spirv, spvasm, msl, opencl, wgsl, hlsl, glsl, header, ir or object"));
}

// Compiles all the inputs into the one output.
int Link(const CompileCommand& command, Log& log) {
  std::vector<Source> units;
  for (const std::string& path : command.inputs) {
    units.push_back(log.Load(path, command.language));
    if (command.inputs.size() > 1 && IsWgslOrWesl(units.back().language)) {
      throw UsageError("only OpenCL C can be linked; --out-dir compiles each file on its own");
    }
  }
  Result result = Compile(units, command.options);
  if (const int status = log.Add(result); status != kSuccess) return status;

  // We make the rule first, so that nothing is written if it cannot express one of the names.
  const std::string rule = command.dependency_file.empty()
                               ? ""
                               : MakeRule(command.output, command.inputs, result.included_files);
  log.outputs.emplace_back(command.output, command.writes_header
                                               ? WriteStructHeader(result.reflection)
                                               : std::move(result.code));
  if (!command.reflection_file.empty()) {
    log.outputs.emplace_back(command.reflection_file,
                             ToJson(result.reflection, command.options.target));
  }
  if (!command.dependency_file.empty()) {
    log.outputs.emplace_back(command.dependency_file, rule);
    log.messages += MakeRuleWarning(command.output, command.inputs.front());
  }
  return kSuccess;
}

// With --out-dir, --reflect and --depfile name folders. Returns "" if the flag was not given.
std::string FileFor(const std::string& output, std::string_view flag, const std::string& folder,
                    std::string_view extension) {
  if (folder.empty()) return {};
  if (folder == "-" ||
      (platform::LowerCaseExtensionOf(folder) == extension && !platform::IsFolder(folder))) {
    throw UsageError(
        Concat("with --out-dir, ", flag, " names a folder, which gets a file for each input"));
  }
  return platform::JoinPath(folder, Concat(output, extension));
}

// One command for each input, with its outputs in the folders.
std::vector<CompileCommand> Separate(const CompileCommand& whole) {
  CompileCommand command = whole;
  std::vector<CompileCommand> commands;
  std::map<std::string, std::string> input_of;
  for (const std::string& input : whole.inputs) {
    if (input == "-") throw UsageError("standard input has no name to give a file in --out-dir");
    command.inputs = {input};
    const std::string name = Concat(
        platform::StemOf(input),
        whole.writes_header ? kHeaderExtension : host::NameOf(whole.options.target).extension);
    command.output = platform::JoinPath(whole.output_folder, name);
    command.reflection_file = FileFor(name, "--reflect", whole.reflection_file, ".json");
    command.dependency_file = FileFor(name, "--depfile", whole.dependency_file, ".d");
    if (const auto [other, added] = input_of.emplace(command.output, input); !added) {
      throw UsageError(Concat('\'', other->second, "' and '", input, "' would both be written to '",
                              command.output, '\''));
    }
    commands.push_back(command);
  }
  return commands;
}

// Replaces each folder with the sources below it. With --from, those are the ones in that language.
Paths FindSources(const CheckCommand& command) {
  const auto is_source = [&](const std::string& path) {
    const std::optional<Language> language = host::LanguageOfPath(path);
    const bool is_wanted =
        command.language ? language == command.language : language && language != Language::kObject;
    // Emacs locks a file that is being edited with a dangling link called ".#NAME".
    return is_wanted && !expect::IsGoldenPath(path) && !platform::StemOf(path).starts_with(".#");
  };
  Paths sources;
  for (const std::string& path : command.inputs) {
    if (path == "-" || !platform::IsFolder(path)) {
      sources.push_back(path);
      continue;
    }
    const size_t earlier = sources.size();
    std::ranges::copy_if(platform::ListFiles(path), std::back_inserter(sources), is_source);
    if (sources.size() == earlier) throw UsageError(Concat("there is no source in '", path, '\''));
  }
  return sources;
}

}  // namespace

int Execute(const CheckCommand& command) {
  const Paths inputs = FindSources(command);
  const Batch batch = {.count = inputs.size(),
                       .inputs = inputs,
                       .diagnostics_file = command.diagnostics_file,
                       .options = command.options,
                       .flags = command.flags};
  RefuseToReplaceSources(batch);
  return RunJobs(batch, [&](size_t index, Log& log) {
    Result result = Check(log.Load(inputs[index], command.language), command.options);
    return log.Add(result);
  });
}

int Execute(const CompileCommand& command) {
  std::vector<CompileCommand> jobs = {command};
  CompileCommand& whole = jobs.front();
  whole.writes_header |=
      !command.target && platform::LowerCaseExtensionOf(command.output) == kHeaderExtension;
  whole.options.target = ChooseTarget(whole);
  if (!command.output_folder.empty()) {
    jobs = Separate(whole);
    for (const std::string& folder :
         {command.output_folder, command.reflection_file, command.dependency_file}) {
      if (!folder.empty()) platform::CreateFolders(folder);
    }
  } else if (command.output.empty()) {
    if (!command.dependency_file.empty()) throw UsageError("--depfile needs -o, to name the rule");
    const Target target = whole.options.target;
    const bool binary = target == Target::kSpirv || target == Target::kObject;
    if (binary && platform::StandardOutputIsTerminal()) {
      throw UsageError("the output is binary; give -o FILE, or a text target such as --to spvasm");
    }
    whole.output = "-";
  }
  Batch batch = {.count = jobs.size(),
                 .inputs = command.inputs,
                 .diagnostics_file = command.diagnostics_file,
                 .target = jobs.front().options.target,
                 .options = command.options,
                 .flags = command.flags};
  for (const CompileCommand& job : jobs) {
    batch.outputs.insert(batch.outputs.end(),
                         {job.reflection_file, job.dependency_file, job.output});
  }
  RefuseToReplaceSources(batch);
  for (const CompileCommand& job : jobs) {
    if (job.writes_header) RefuseHandWritten(job.output);
    RefuseWrongName(job.output, job.options.target);
    RefuseHandWrittenWgsl(job.output);
  }
  if (command.inputs_follow_output) RefuseFirstOfPattern(command.output, command.inputs);
  if (!command.output_folder.empty()) RefuseSourcesBeside(command.inputs, batch.outputs);
  for (const CompileCommand& job : jobs) {
    RefuseSourceName("--reflect", job.reflection_file, command.inputs);
    RefuseSourceName("--depfile", job.dependency_file, command.inputs);
  }
  return RunJobs(batch, [&](size_t index, Log& log) { return Link(jobs[index], log); });
}

}  // namespace refract::tool
