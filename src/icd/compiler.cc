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
  const auto has_too_many_buffers = [&](const EntryPoint& kernel) {
    return runtime::HasTooManyBuffers(kernel, device.limits());
  };
  if (device.can_fall_back_on_addresses() &&
      std::ranges::any_of(result.reflection.entry_points, has_too_many_buffers)) {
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
  std::string log;
  Result result = Logged(Compile({Language::kObject, kObjectName, object}, AddressOptions()), log);
  return {std::move(result.code), std::move(result.reflection)};
}

void CheckOptions(const std::vector<std::string>& options, std::string& log) {
  if (options.empty()) return;
  Logged(Check({Language::kOpenCl, kSourceName, ""}, {.opencl_options = options}), log);
}

void CheckObject(const std::string& object) {
  const Result result = Check({Language::kObject, kObjectName, object}, TheDevice()->options());
  if (!result.ok()) Fail(CL_INVALID_BINARY, Format(result.diagnostics.front()));
}

}  // namespace refract::icd
