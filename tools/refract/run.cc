// `refract run`.

#include "base/concat.h"
#include "host/build.h"
#include "host/execution.h"
#include "host/source_file.h"
#include "runtime/drivers/drivers.h"
#include "tools/refract/commands.h"
#include "tools/refract/outputs.h"
#include "tools/refract/reporting.h"

namespace refract::tool {

int Execute(const RunCommand& command) {
  const host::SourceFile file = host::LoadSource(command.input, command.language);
  runtime::DeviceRequest request = command.device;
  request.validate = command.options.validate;
  const auto device = runtime::FindDriver(command.driver)->open(request);

  const Result compiled = host::CompileFor(device->info(), file, command.options);
  std::string messages;
  const int status = Report(compiled, messages);
  if (status == kRejected) {
    const std::string lack = host::ExplainMissingFeatures(device->info(), file, command.options);
    if (!lack.empty()) messages += Format({.severity = Severity::kNote, .message = lack});
  }
  platform::WriteStandardError(messages);
  if (status != kSuccess) return status;

  host::Execution execution(*device, compiled, /*folder=*/"");
  for (const auto& [name, input] : command.arguments) execution.Bind(name, input);
  execution.Dispatch(command.grid);

  Outputs outputs;
  for (const std::string& name : command.printed) {
    outputs.Add("-", Concat(name, " = ", execution.Read(name).ToString(), '\n'));
  }
  for (const auto& [name, path] : command.saved) outputs.Add(path, execution.Read(name).raw());
  outputs.Commit();
  return kSuccess;
}

}  // namespace refract::tool
