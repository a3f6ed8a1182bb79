#include "bindings/python/native/launch.h"

#include <utility>

#include "bindings/common/read_options.h"
#include "host/execution.h"

namespace refract::bindings {
namespace {

std::pair<host::SourceFile, Options> ReadRequest(const LaunchRequest& request) {
  try {
    const Source source = SourceOf(request.unit);
    Options options = ReadOptions(request.options);
    options.read_file = request.reader;
    host::SourceFile file = {source.language, std::string(source.name), std::string(source.text)};
    return {std::move(file), std::move(options)};
  } catch (const Refusal& wrong_options) {
    request.supply(ReplyWith(wrong_options), "");
    throw;
  }
}

void AddOutputs(const std::vector<Resource>& resources, const host::Arguments& arguments,
                LaunchResult& result) {
  for (const Resource& resource : resources) {
    if (resource.writable && arguments.HasContents(resource.name)) {
      result.outputs.emplace(resource.name, arguments.Read(resource.name));
    }
  }
}

}  // namespace

LaunchResult Launch(runtime::Device& device, const LaunchRequest& request) {
  const auto [file, options] = ReadRequest(request);
  host::Work work;
  for (const auto& [key, numbers] : request.grid) work.grid.Set(key, numbers);
  host::Execution execution(device, file, options, std::move(work));
  const std::vector<Argument> supplied =
      request.supply(ReplyWith(execution.compiled()), execution.lack());
  REFRACT_CHECK(execution.compiled().ok());

  host::Arguments arguments = execution.NewArguments(/*folder=*/"");
  for (const auto& [name, input, bytes] : supplied) {
    bytes ? arguments.GiveBytes(name, input, *bytes) : arguments.Give(name, input);
  }
  host::ProgramVariables variables;
  LaunchResult result = {execution.Perform(arguments, variables)};
  if (!result.reports.faults.empty()) return result;
  const Reflection& reflection = execution.compiled().reflection;
  AddOutputs(reflection.entry_points.front().resources, arguments, result);
  AddOutputs(reflection.unused_resources, arguments, result);
  return result;
}

}  // namespace refract::bindings
