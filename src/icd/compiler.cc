#include "icd/compiler.h"

#include <algorithm>
#include <filesystem>

#include "icd/device.h"
#include "icd/disk_cache.h"
#include "platform/files.h"
#include "platform/native_path.h"
#include "runtime/descriptor_limits.h"
#include "serial/pack.h"

namespace refract::icd {
namespace {

// This name has no folder, so `#include "..."` looks in the working folder.
constexpr std::string_view kSourceName = "<source>";
constexpr std::string_view kObjectName = "<binary>";

Result Logged(Result result, std::string& log) {
  for (const Diagnostic& diagnostic : result.diagnostics) log += Format(diagnostic);
  if (!result.ok()) throw BuildFailure(result.status, log);
  return result;
}

// Reports a failed compile from a call that has no build log.
void RequireOk(const Result& result, cl_int if_rejected) {
  if (result.ok()) return;
  std::string messages;
  for (const Diagnostic& diagnostic : result.diagnostics) messages += Format(diagnostic);
  Fail(ErrorCodeFor(result.status, if_rejected, if_rejected), messages);
}

std::optional<std::string> ReadHeader(const SourceUnit& unit, const std::string& path) {
  const std::filesystem::path wanted = platform::NativePath(path).lexically_normal();
  for (const auto& [name, text] : unit.headers) {
    if (platform::NativePath(name).lexically_normal() == wanted) return text;
  }
  try {
    return platform::ReadFile(path);
  } catch (const platform::Error&) {
    return std::nullopt;
  }
}

Result CompileKernels(const refract::Program& parsed, Options options) {
  const Device& device = *TheDevice();
  Result result = parsed.Compile(options);
  const auto outgrows_descriptors = [&](const EntryPoint& kernel) {
    return runtime::OutgrowsDescriptors(device.info(), options, kernel);
  };
  if (std::ranges::none_of(result.reflection.entry_points, outgrows_descriptors)) return result;
  options.pointers = PointerMode::kAddresses;
  return parsed.Compile(options);
}

// Kernels that were tuned for Intel's GPUs often require a sub-group size although they use no
// sub-group function. If the device lacks that size, we try to do without sub-groups.
Result CompileForDevice(std::span<const Source> units, const refract::Program& parsed,
                        Options options) {
  Result result = CompileKernels(parsed, options);
  if (std::ranges::none_of(result.reflection.entry_points, NeedsAbsentSubgroupSize)) return result;
  options.features.Remove(Feature::kSubgroups);
  Result without = CompileKernels(refract::Program(units, options), options);
  const bool has_every_kernel =
      std::ranges::equal(without.reflection.entry_points, result.reflection.entry_points, {},
                         &EntryPoint::name, &EntryPoint::name);
  return without.ok() && has_every_kernel ? std::move(without) : std::move(result);
}

Code CodeOf(Result result) { return {std::move(result.code), std::move(result.reflection)}; }

Binary Translate(std::span<const Source> units, const Options& options, cl_program_binary_type type,
                 std::string& log) {
  Options for_object = options;
  for_object.target = Target::kObject;
  if (type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
    return {type, Logged(Compile(units, for_object), log).code};
  }
  const refract::Program parsed(units, options);
  Logged(parsed.parsed(), log);
  Code code;
  if (!parsed.parsed().reflection.entry_points.empty()) {
    code = CodeOf(Logged(CompileForDevice(units, parsed, options), log));
  }
  return {type, Logged(parsed.Compile(for_object), log).code, std::move(code)};
}

Binary Translate(const SourceUnit& unit, FileReader read_file, cl_program_binary_type type,
                 std::string& log) {
  Options options = TheDevice()->CompilerOptions();
  options.read_file = std::move(read_file);
  std::vector<std::string>& words = options.opencl_options;
  words.insert(words.end(), unit.options.begin(), unit.options.end());
  // We treat the given headers as files in the working folder, and search that folder first.
  if (!unit.headers.empty()) words.insert(words.begin(), "-I.");
  const Source source = {Language::kOpenCl, kSourceName, unit.text};
  return Translate({&source, 1}, options, type, log);
}

// Builds the source, unless it tries to include a header. Then this returns nothing, whether or not
// the header exists.
std::optional<Binary> BuildWithoutHeaders(const SourceUnit& unit, std::string& log) {
  bool has_looked = false;
  const auto find_nothing = [&](const std::string& /*path*/) -> std::optional<std::string> {
    has_looked = true;
    return std::nullopt;
  };
  try {
    Binary binary = Translate(unit, find_nothing, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, log);
    if (!has_looked) return binary;
  } catch (const BuildFailure&) {
    if (!has_looked) throw;
  }
  log.clear();
  return std::nullopt;
}

}  // namespace

cl_int ErrorCodeFor(Status status, cl_int if_rejected, cl_int if_invalid_options) {
  if (status == Status::kOutOfMemory) return CL_OUT_OF_HOST_MEMORY;
  if (status == Status::kInternalError) return CL_OUT_OF_RESOURCES;
  return status == Status::kInvalidOptions ? if_invalid_options : if_rejected;
}

// A header can change while the source and the options stay the same, so a program that looks for
// one is not cached.
Binary BuildSource(const SourceUnit& unit, std::string& log) {
  const CacheEntry entry = {"executable", unit.text, serial::Pack(unit.options)};
  const std::string origin = TheDevice()->Fingerprint();
  if (std::string stored; serial::Unpack(entry.Read().value_or(""), stored, log)) {
    return Decode(stored, origin);
  }
  std::optional<Binary> binary = BuildWithoutHeaders(unit, log);
  if (!binary) return Translate(unit, nullptr, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, log);
  entry.Write(serial::Pack(Encode(*binary, origin), log));
  return *std::move(binary);
}

Binary CompileSource(const SourceUnit& unit, std::string& log) {
  const FileReader read_header = [&](const std::string& path) { return ReadHeader(unit, path); };
  return Translate(unit, unit.headers.empty() ? FileReader() : read_header,
                   CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, log);
}

Binary LinkObjects(std::span<const std::string> objects, cl_program_binary_type type,
                   std::string& log) {
  std::vector<Source> units;
  for (const std::string& object : objects) {
    units.push_back({Language::kObject, kObjectName, object});
  }
  return Translate(units, TheDevice()->CompilerOptions(), type, log);
}

bool NeedsAbsentSubgroupSize(const EntryPoint& kernel) {
  const std::vector<uint32_t>& sizes = TheDevice()->info().required_subgroup_sizes;
  return kernel.subgroup_size != 0 && std::ranges::count(sizes, kernel.subgroup_size) == 0;
}

Code CompileVariant(const std::string& object, Variant variant) {
  Options options = TheDevice()->CompilerOptions();
  if (variant.uses_addresses) options.pointers = PointerMode::kAddresses;
  if (variant.is_in_parts) options.opencl_options.emplace_back("-cl-launch-in-parts");
  const Source source = {Language::kObject, kObjectName, object};
  const refract::Program parsed({&source, 1}, options);
  // The object was built before, so only the variant's own option can be wrong for it.
  RequireOk(parsed.parsed(), CL_INVALID_WORK_GROUP_SIZE);
  Result result = CompileForDevice({&source, 1}, parsed, options);
  RequireOk(result, CL_OUT_OF_RESOURCES);
  return CodeOf(std::move(result));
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
