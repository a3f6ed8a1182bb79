// This folder is the `refract` command. Start at command_line.h, which turns the words into one of
// the structs in commands.h. Each subcommand then has a file of its own.
#include <string>
#include <variant>
#include <vector>

#include "platform/files.h"
#include "platform/process_life.h"
#include "tools/refract/command_line.h"
#include "tools/refract/reporting.h"

int main(int argc, char** argv) {
  using namespace refract;
  std::string messages;
  const int status = tool::ReportErrors(messages, [&] {
    const tool::Command command = tool::ParseCommandLine(platform::StartProgram(argc, argv));
    return std::visit([](const auto& chosen) { return tool::Execute(chosen); }, command);
  });
  platform::WriteStandardError(messages);
  return status;
}
