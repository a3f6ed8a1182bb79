// This folder is the `refract` command. Start at command_line.h, which turns the words into one of
// the structs in commands.h. Each subcommand then has a file of its own.
#include <csignal>
#include <string>
#include <variant>
#include <vector>

#include "platform/files.h"
#include "tools/refract/command_line.h"
#include "tools/refract/reporting.h"

int main(int argc, char** argv) {
  using namespace refract;
  // With this signal ignored, exceeding the file size limit is an ordinary failed write, which we
  // clean up and report.
  std::signal(SIGXFSZ, SIG_IGN);
  std::string messages;
  const int status = tool::ReportErrors(messages, [&] {
    const tool::Command command = tool::ParseCommandLine({argv + 1, argv + argc});
    return std::visit([](const auto& chosen) { return tool::Execute(chosen); }, command);
  });
  platform::WriteStandardError(messages);
  return status;
}
