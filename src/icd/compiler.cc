#include "icd/compiler.h"

#include <algorithm>
#include <filesystem>

#include "icd/device.h"
#include "platform/files.h"
#include "runtime/descriptor_limits.h"

namespace refract::icd {
namespace {

// It has no folder, so `#include "..."` looks in the working one.
constexpr std::string_view kSourceName = "<source>";
constexpr std::string_view kObjectName = "<binary>";

Result Logged(Result result, std::string& log) {
  for (const Diagnostic& diagnostic : result.diagnostics) log += Format(diagnostic);
  if (!result.ok()) throw BuildFailure(result.status, log);
  return result;
}

// For the calls that have no build log.
void RequireOk(const Result& result, cl_int if_rejected) {
  if (result.ok()) return;
  std::string messages;
  for (const Diagnostic& diagnostic : result.diagnostics) messages += Format(diagnostic);
  Fail(ErrorCodeFor(result.status, if_rejected, if_rejected), messages);
}

Options AddressOptions() {
  Options options = TheDevice()->options();
  options.pointers = PointerMode::kAddresses;
  return options;
}

std::optional<std::string> ReadHeader(const SourceUnit& unit, const std::string& path) {
  const std::filesystem::path wanted = std::filesystem::path(path).lexically_normal();
  for (const auto& [name, text] : unit.headers) {
    if (std::filesystem::path(name).lexically_normal() == wanted) return text;
  }
  try {
    return platform::ReadFile(path);
  } catch (const platform::Error&) {
    return std::nullopt;
  }
}

Code CompileForDevice(const refract::Program& parsed, std::string& log) {
  if (parsed.parsed().reflection.entry_points.empty()) return {};
  const Device& device = *TheDevice();
  Result result = parsed.Compile(device.options());
  const auto outgrows_descriptors = [&](const EntryPoint& kernel) {
    return runtime::OutgrowsDescriptors(device.info(), device.options(), kernel);
  };
  if (std::ranges::any_of(result.reflection.entry_points, outgrows_descriptors)) {
    result = parsed.Compile(AddressOptions());
  }
  result = Logged(std::move(result), log);
  return {std::move(result.code), std::move(result.reflection)};
}

Binary Translate(std::span<const Source> units, const Options& options, cl_program_binary_type type,
                 std::string& log) {
  Options for_object = options;
  for_object.target = Target::kObject;
  if (type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
    return {type, Logged(Compile(units, for_object), log).code};
  }
  const refract::Program parsed(units, options);
  Logged(parsed.parsed(), log);
  Code code = CompileForDevice(parsed, log);
  return {type, Logged(parsed.Compile(for_object), log).code, std::move(code)};
}

}  // namespace

cl_int ErrorCodeFor(Status status, cl_int if_rejected, cl_int if_invalid_options) {
  if (status == Status::kOutOfMemory) return CL_OUT_OF_HOST_MEMORY;
  if (status == Status::kInternalError) return CL_OUT_OF_RESOURCES;
  return status == Status::kInvalidOptions ? if_invalid_options : if_rejected;
}

Binary CompileSource(const SourceUnit& unit, cl_program_binary_type type, std::string& log) {
  Options options = TheDevice()->options();
  std::vector<std::string>& words = options.opencl_options;
  words.insert(words.end(), unit.options.begin(), unit.options.end());
  if (!unit.headers.empty()) {
    // They stand in the working folder, which is searched first.
    words.insert(words.begin(), "-I.");
    options.read_file = [&](const std::string& path) { return ReadHeader(unit, path); };
  }
  const Source source = {Language::kOpenCl, kSourceName, unit.text};
  return Translate({&source, 1}, options, type, log);
}

Binary LinkObjects(std::span<const std::string> objects, cl_program_binary_type type,
                   std::string& log) {
  std::vector<Source> units;
  for (const std::string& object : objects) {
    units.push_back({Language::kObject, kObjectName, object});
  }
  return Translate(units, TheDevice()->options(), type, log);
}

Code CompileForAddresses(const std::string& object) {
  Result result = Compile({Language::kObject, kObjectName, object}, AddressOptions());
  RequireOk(result, CL_OUT_OF_RESOURCES);
  return {std::move(result.code), std::move(result.reflection)};
}

void CheckOptions(const std::vector<std::string>& options, std::string& log) {
  if (options.empty()) return;
  Logged(Check({Language::kOpenCl, kSourceName, ""}, {.opencl_options = options}), log);
}

void CheckObject(const std::string& object) {
  RequireOk(Check({Language::kObject, kObjectName, object}, TheDevice()->options()),
            CL_INVALID_BINARY);
}

}  // namespace refract::icd
