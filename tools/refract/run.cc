// `refract run`.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <vector>

#include "base/concat.h"
#include "host/data_file.h"
#include "host/edited_msl.h"
#include "host/errors.h"
#include "host/execution.h"
#include "host/saved_file.h"
#include "host/source_file.h"
#include "platform/crash.h"
#include "platform/files.h"
#include "runtime/drivers/drivers.h"
#include "tools/refract/commands.h"
#include "tools/refract/file_launch.h"
#include "tools/refract/idle_flags.h"
#include "tools/refract/outputs.h"
#include "tools/refract/protection.h"
#include "tools/refract/reporting.h"

namespace refract::tool {
namespace {

// Refuses a --save that would overwrite an input, and returns the paths that --save writes.
Paths RefuseToReplaceInputs(const RunCommand& command) {
  Paths inputs = command.work.Paths();
  inputs.push_back(command.input);
  for (const auto& [name, input] : command.arguments) {
    if (const auto path = host::FileOfInput(input))
      inputs.push_back(platform::JoinPath(command.data_folder, *path));
  }
  Paths saved;
  saved.reserve(command.saved.size());
  for (const auto& [name, path] : command.saved) saved.push_back(path);
  RefuseToReplace(inputs, saved);
  for (const std::string& path : saved) RefuseSourceName("--save", path);
  return saved;
}

void WarnOfIdleFlags(const RunCommand& command, const host::SourceFile& file) {
  const Target target = runtime::FindDriver(command.driver)->target;
  std::deque<host::SourceFile> others;
  std::vector<Use> uses = {{&file, target}};
  for (const std::string& path : command.work.Paths())
    uses.push_back({&others.emplace_back(host::LoadSource(path)), target});
  std::vector<std::string> messages = FindIdleFlags(command.flags, command.options, uses);
  for (const char* flag : {"--entry", "--workgroups", "--global", "--local", "--offset"}) {
    if (command.work.draw && std::ranges::count(command.flags, flag) != 0) {
      messages.push_back(NoEffect(flag, "it applies only to a compute launch, and not to --draw"));
    }
  }
  PrintWarnings(AsWarnings(messages, command.options));
}

std::string Milliseconds(uint64_t nanoseconds) {
  const uint64_t microseconds = (nanoseconds + 500) / 1000;
  return Concat(microseconds / 1000, '.', std::to_string(1000 + (microseconds % 1000)).substr(1),
                " ms");
}

std::string DescribeTimes(std::vector<uint64_t> times) {
  std::ranges::sort(times);
  return Concat("time: ", Milliseconds(times[times.size() / 2]), ", the median of ", times.size(),
                " launches from ", Milliseconds(times.front()), " to ", Milliseconds(times.back()),
                '\n');
}

int Run(const RunCommand& command, const host::SourceFile& file) {
  const Paths saved = RefuseToReplaceInputs(command);
  if (file.language == Language::kMsl &&
      runtime::FindDriver(command.driver)->target != Target::kMsl) {
    throw host::UsageError("to run MSL, say --driver metal or --driver metal-cpu");
  }
  RefuseToReplace(host::ReflectionPathsOf(file), saved);
  RefuseToReplace(FindHeadersAtRisk(file, command.options, saved, /*report=*/""), saved);
  WarnOfIdleFlags(command, file);

  runtime::DeviceRequest request = command.device;
  request.validate = command.options.validate;
  const auto device = runtime::FindDriver(command.driver)->open(request);

  host::Execution execution(*device, file, command.options, command.work);
  std::string messages;
  const int status = Report(execution.compiled(), messages);
  if (!execution.lack().empty()) {
    messages += Format({.severity = Severity::kNote, .message = execution.lack()});
  }
  platform::WriteStandardError(messages);
  if (status != kSuccess) return status;
  RefuseToReplace(execution.compiled().included_files, saved);

  platform::ExitOnCrash(
      "refract: error: the driver crashed; a kernel that goes past a buffer's end can cause that\n",
      kDriverFailed);
  host::Arguments arguments = execution.NewArguments(command.data_folder);
  for (const auto& [name, input] : command.arguments) arguments.Give(name, input);
  host::ProgramVariables variables;
  const auto [printed, faults, warnings] = execution.Perform(arguments, variables);
  if (!faults.empty()) {
    platform::WriteStandardOutput(printed);
    platform::WriteStandardError(warnings + faults);
    return kRejected;
  }
  platform::WriteStandardError(warnings);

  Outputs outputs;
  if (!printed.empty()) outputs.Add("-", printed);
  for (const std::string& name : command.printed) {
    outputs.Add("-", Concat(name, " = ", arguments.Read(name).ToString(), '\n'));
  }
  for (const auto& [name, path] : command.saved) {
    outputs.Add(path, host::EncodeForFile(arguments.Read(name), path));
  }
  if (command.times) outputs.Add("-", DescribeTimes(execution.Time(arguments)));
  outputs.Commit();
  return kSuccess;
}

}  // namespace

int Execute(const RunCommand& command) {
  host::SourceFile file = host::LoadSource(command.input, command.language);
  file.reflection_path = command.reflection_file;
  return Run(WithFileLaunch(command, file), file);
}

}  // namespace refract::tool
