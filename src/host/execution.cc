#include "host/execution.h"

#include <utility>

#include "base/concat.h"
#include "host/build.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::host {
namespace {

using Kind = Resource::Kind;

bool IsBuffer(const Resource& resource) {
  return resource.kind == Kind::kStorageBuffer || resource.kind == Kind::kUniformBuffer;
}

bool IsNamed(const Resource& resource, std::string_view name) {
  const std::optional<Binding>& binding = resource.binding;
  return resource.name == name ||
         (binding && name == Concat(binding->group, ':', binding->binding));
}

}  // namespace

Execution::Execution(runtime::Device& device, const Result& compiled, std::string folder)
    : device_(device), compiled_(compiled), folder_(std::move(folder)) {
  const std::string lack = DescribeLack(device.info(), compiled.reflection.features);
  if (!lack.empty()) throw runtime::Unsupported(lack);
}

const Resource& Execution::Find(std::string_view name) const {
  std::string names;
  const Reflection& reflection = compiled_.reflection;
  for (const auto* list :
       {&reflection.entry_points.front().resources, &reflection.unused_resources}) {
    for (const Resource& resource : *list) {
      if (IsNamed(resource, name)) return resource;
      Append(names, names.empty() ? "; there are: " : ", ", resource.name);
    }
  }
  throw UsageError(Concat("no argument is called '", name, '\'', names));
}

Layout Execution::LayoutOf(const Resource& resource) const {
  return {compiled_.reflection.types, resource.type};
}

void Execution::Bind(std::string_view name, std::string_view input) {
  const Resource& resource = Find(name);
  try {
    if (bound_.contains(&resource)) throw UsageError("it is given twice");
    bound_.emplace(&resource, Parse(resource, input));
  } catch (const UsageError& error) {
    throw UsageError(Concat("argument '", name, "': ", error.what()));
  }
}

void Execution::Bind(std::string_view name, const runtime::Bytes& bytes) {
  const Resource& resource = Find(name);
  Contents contents = {LayoutOf(resource), bytes};
  if (!IsBuffer(resource) || bytes.size() < contents.layout.MinimumSize()) {
    throw UsageError(Concat("argument '", name, "' cannot hold those ", bytes.size(), " bytes"));
  }
  bound_.insert_or_assign(&resource, Upload(resource, std::move(contents)));
}

Execution::Bound Execution::Parse(const Resource& resource, std::string_view input) {
  const runtime::Limits& limits = device_.info().limits;
  if ((resource.kind == Kind::kWorkgroupMemory) != Consume(input, "local:")) {
    throw UsageError("a local pointer takes local:BYTES, and nothing else does");
  }
  if (resource.kind == Kind::kWorkgroupMemory) {
    const size_t size = ParseCount(input);
    if (size == 0) throw UsageError("local memory cannot be empty");
    if (size <= limits.workgroup_memory) return {runtime::WorkgroupMemory{size}};
    throw runtime::Unsupported(Concat(
        size, " bytes of local memory are past the device's limit of ", limits.workgroup_memory));
  }
  if (!IsBuffer(resource) && resource.kind != Kind::kValue) {
    throw UsageError("textures and samplers cannot be given yet");
  }
  if (input == "null") {
    if (IsBuffer(resource) && !resource.binding) return {runtime::BufferRange{}};
    throw UsageError("only a pointer to global or constant memory can be null");
  }
  if (Consume(input, "same:")) {
    const Resource& other = Find(input);
    if (!IsBuffer(resource) || !IsBuffer(other) || !HasContents(input)) {
      throw UsageError(Concat("it and '", input, "' must be buffers, and that one given first"));
    }
    const Bound& shared = bound_.at(&other);
    Contents contents = {LayoutOf(resource), shared.initial->bytes};
    if (contents.bytes.size() < contents.layout.MinimumSize()) {
      throw UsageError(Concat('\'', input, "' is too small for its type"));
    }
    return {shared.argument, std::move(contents)};
  }
  return Upload(resource, ParseContents(input, LayoutOf(resource), folder_, limits.buffer_size));
}

Execution::Bound Execution::Upload(const Resource& resource, Contents contents) {
  const size_t size = contents.bytes.size();
  if (resource.kind == Kind::kValue) {
    if (size == contents.layout.MinimumSize()) return {contents.bytes, contents};
    throw UsageError(
        Concat("its type has ", contents.layout.MinimumSize(), " bytes, but it has ", size));
  }
  runtime::Buffer& buffer = *buffers_.emplace_back(device_.CreateBuffer(size));
  buffer.Write(0, contents.bytes);
  return {runtime::BufferRange{&buffer, 0, size}, std::move(contents)};
}

std::vector<runtime::Argument> Execution::ArgumentsOf(const EntryPoint& entry_point) const {
  std::vector<runtime::Argument> arguments;
  std::string missing;
  for (const Resource& resource : entry_point.resources) {
    if (const auto found = bound_.find(&resource); found != bound_.end()) {
      arguments.push_back(found->second.argument);
    } else {
      Append(missing, missing.empty() ? "'" : ", '", resource.name, '\'');
    }
  }
  if (missing.empty()) return arguments;
  throw UsageError(Concat('\'', entry_point.name, "' needs an argument for ", missing));
}

void Execution::Dispatch(const Grid& grid) {
  const EntryPoint& entry_point = compiled_.reflection.entry_points.front();
  if (entry_point.stage != Stage::kCompute) {
    throw UsageError(Concat('\'', entry_point.name, "' is not a compute entry point"));
  }
  runtime::Launch launch = PlanLaunch(grid, entry_point, device_.info().limits);
  launch.arguments = ArgumentsOf(entry_point);
  device_.CreateProgram(compiled_.code, compiled_.reflection)->Dispatch(0, launch);
}

bool Execution::HasContents(std::string_view name) const {
  const auto found = bound_.find(&Find(name));
  return found != bound_.end() && found->second.initial;
}

Contents Execution::Read(std::string_view name) const {
  if (!HasContents(name)) throw UsageError(Concat('\'', name, "' was given no contents to read"));
  const Bound& bound = bound_.at(&Find(name));
  Contents contents = *bound.initial;
  if (const auto* range = std::get_if<runtime::BufferRange>(&bound.argument)) {
    range->buffer->Read(0, contents.bytes);
  }
  return contents;
}

}  // namespace refract::host
