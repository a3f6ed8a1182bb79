// `refract run`.

#include "base/concat.h"
#include "host/execution.h"
#include "host/saved_file.h"
#include "host/source_file.h"
#include "platform/crash.h"
#include "runtime/drivers/drivers.h"
#include "tools/refract/commands.h"
#include "tools/refract/outputs.h"
#include "tools/refract/reporting.h"

namespace refract::tool {

int Execute(const RunCommand& command) {
  std::vector<std::string> paths;
  paths.reserve(command.saved.size());
  for (const auto& [name, path] : command.saved) paths.push_back(path);
  RefuseToReplace({command.input}, paths);

  const host::SourceFile file = host::LoadSource(command.input, command.language);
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

  platform::ExitOnCrash(
      "refract: error: the driver crashed; a kernel that goes past a buffer's end can cause that\n",
      kDriverFailed);
  host::Arguments arguments = execution.NewArguments(/*folder=*/"");
  for (const auto& [name, input] : command.arguments) arguments.Give(name, input);
  host::ProgramVariables variables;
  const std::string printed = execution.Perform(arguments, variables);

  Outputs outputs;
  if (!printed.empty()) outputs.Add("-", printed);
  for (const std::string& name : command.printed) {
    outputs.Add("-", Concat(name, " = ", arguments.Read(name).ToString(), '\n'));
  }
  for (const auto& [name, path] : command.saved) {
    outputs.Add(path, host::EncodeForFile(arguments.Read(name), path));
  }
  outputs.Commit();
  return kSuccess;
}

}  // namespace refract::tool
