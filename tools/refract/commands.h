// One struct for each subcommand, holding its parsed arguments. docs/command-line.md describes
// them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/execution.h"
#include "host/text.h"
#include "refract/compiler.h"
#include "runtime/device.h"

namespace refract::tool {

enum ExitStatus : int {
  kSuccess = 0,
  kRejected = 1,    // Or a test failed.
  kWrongUsage = 2,  // Or a file cannot be read or written.
  kDriverFailed = 3,
  kInternalError = 4,
  kOutOfMemory = 5,
};

// The flags that were given, by their long names where they have one.
using FlagNames = std::vector<std::string>;

// --help and --version.
struct PrintCommand {
  std::string text;
};

struct CheckCommand {
  std::vector<std::string> inputs;
  std::optional<Language> language;
  std::string diagnostics_file;
  Options options;
  FlagNames flags;
};

struct CompileCommand {
  std::vector<std::string> inputs;
  std::optional<Language> language;
  std::optional<Target> target;
  bool writes_header = false;  // The output is made from the reflection, and the target is the IR.
  std::string output;
  bool inputs_follow_output = false;  // The first input comes straight after the output's name.
  std::string output_folder;
  std::string reflection_file;
  std::string dependency_file;
  std::string diagnostics_file;
  Options options;
  FlagNames flags;
};

struct RunCommand {
  std::string input;
  std::string reflection_file;
  std::optional<Language> language;
  std::string driver;
  runtime::DeviceRequest device;
  host::Work work;
  std::vector<std::string> draw_state;  // The texts of --state, which `work` already has.
  std::vector<host::Assignment> arguments;
  std::vector<std::string> printed;
  std::vector<host::Assignment> saved;
  bool times = false;
  Options options;
  FlagNames flags;
  std::vector<std::string> words;  // The whole command line.
  std::string data_folder;         // Where the arguments' files are looked for.
};

struct TestCommand {
  std::vector<std::string> paths;
  std::vector<std::string> drivers;
  runtime::DeviceRequest device = {.validate = true};
  bool update = false;
  bool launches_only = false;
  std::vector<std::string> filters;
  bool only_lists = false;
  std::string junit_file;
  std::string html_file;
  unsigned jobs = 0;
  double time_limit = 60;
  Options options;
  FlagNames flags;
  std::vector<std::string> words;  // The command line after "test", for child processes.
  std::string only_case;           // Set in such a child.
  std::string scratch_folder;      // Set in such a child, if the run needs one.
};

struct DevicesCommand {};

// Each returns the exit status, or throws an exception that ReportErrors turns into one.
int Execute(const PrintCommand& command);
int Execute(const CheckCommand& command);
int Execute(const CompileCommand& command);
int Execute(const RunCommand& command);
int Execute(const TestCommand& command);
int Execute(const DevicesCommand& command);

}  // namespace refract::tool
