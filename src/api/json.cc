// Reflection and diagnostics as JSON.

#include <array>
#include <nlohmann/json.hpp>

#include "base/concat.h"
#include "refract/diagnostic.h"
#include "refract/reflection.h"

namespace refract {
namespace {

using Json = nlohmann::ordered_json;

// Increase this when a key is removed or changes its meaning, but not when one is added.
constexpr int kFormatVersion = 1;

// Each in the order of its enum.
constexpr std::array kTargets = {"spirv", "spvasm", "msl", "opencl", "ir", "object"};
constexpr std::array kSeverities = {"error", "warning", "note"};
constexpr std::array kScalars = {"bool", "i8",  "u8",  "i16", "u16", "i32",
                                 "u32",  "i64", "u64", "f16", "f32", "f64"};
constexpr std::array kSpaces = {"private", "global", "constant", "local"};
constexpr std::array kAccesses = {"none", "read_only", "write_only", "read_write"};
constexpr std::array kTypeKinds = {"scalar", "vector", "matrix", "array", "struct", "opaque"};
constexpr std::array kSlotKinds = {
    "none",   "descriptor", "push_constant", "specialization", "block",
    "buffer", "texture",    "sampler",       "threadgroup",    "kernel_argument"};
constexpr std::array kResourceKinds = {"storage_buffer",   "uniform_buffer", "value",
                                       "workgroup_memory", "texture",        "storage_texture",
                                       "sampler"};
constexpr std::array kHiddenKinds = {
    "buffer_size",      "buffer_identity", "global_offset", "work_dimensions", "workgroup_size",
    "workgroup_memory", "printf_buffer",   "program_data",  "constant_data",   "image_format",
    "first_workgroup",  "workgroup_count", "image_alias",   "program_setup",   "loop_report"};
constexpr std::array kDimensions = {"1d", "2d", "3d", "cube", "buffer"};
constexpr std::array kStages = {"compute", "vertex", "fragment"};
constexpr std::array kDepthClamps = {"none", "zero_to_one", "depth_range"};

template <typename Names, typename Enum>
const char* NameIn(const Names& names, Enum value) {
  return names.at(static_cast<size_t>(value));
}

template <typename Items>
Json DescribeAll(const Items& items);

Json Describe(Feature feature) { return FeatureName(feature); }

Json Describe(const DataType::Member& member) {
  return {{"name", member.name}, {"type", member.type}, {"offset", member.offset}};
}

Json Describe(const DataType& type) {
  using Kind = DataType::Kind;
  Json json = {
      {"kind", NameIn(kTypeKinds, type.kind)}, {"size", type.size}, {"alignment", type.alignment}};
  if (type.kind == Kind::kScalar || type.kind == Kind::kVector || type.kind == Kind::kMatrix) {
    json["scalar"] = NameIn(kScalars, type.scalar);
  }
  if (type.kind == Kind::kVector || type.kind == Kind::kMatrix || type.kind == Kind::kArray) {
    json.update({{"element", type.element}, {"count", type.count}, {"stride", type.stride}});
  }
  if (type.kind == Kind::kStruct) {
    json.update({{"name", type.name}, {"members", DescribeAll(type.members)}});
  }
  return json;
}

Json Describe(const Slot& slot) {
  using Kind = Slot::Kind;
  Json json = {{"kind", NameIn(kSlotKinds, slot.kind)}};
  if (slot.kind == Kind::kDescriptor || slot.kind == Kind::kBlock) json["set"] = slot.set;
  if (slot.kind != Kind::kNone && slot.kind != Kind::kPushConstant) json["index"] = slot.index;
  if (slot.kind == Kind::kPushConstant || slot.kind == Kind::kBlock) json["offset"] = slot.offset;
  return json;
}

Json Describe(const TextureShape& shape) {
  Json json = {{"dimension", NameIn(kDimensions, shape.dimension)},
               {"arrayed", shape.arrayed},
               {"multisampled", shape.multisampled},
               {"depth", shape.depth},
               {"component", NameIn(kScalars, shape.component)}};
  if (!shape.format.empty()) json["format"] = shape.format;
  if (shape.external) json["external"] = true;
  return json;
}

Json Describe(const StageVariable& variable) {
  Json json = {{"name", variable.name}, {"location", variable.location}, {"type", variable.type}};
  if (variable.blend_source) json["blend_source"] = *variable.blend_source;
  return json;
}

Json Describe(const ParameterDeclaration& declaration) {
  return {{"type_name", declaration.type_name},
          {"space", NameIn(kSpaces, declaration.space)},
          {"access", NameIn(kAccesses, declaration.access)},
          {"is_const", declaration.is_const},
          {"is_volatile", declaration.is_volatile},
          {"is_restrict", declaration.is_restrict}};
}

Json Describe(const Resource& resource) {
  using Kind = Resource::Kind;
  Json json = {{"name", resource.name},
               {"kind", NameIn(kResourceKinds, resource.kind)},
               {"writable", resource.writable},
               {"type", resource.type}};
  if (resource.binding) {
    json.update({{"group", resource.binding->group}, {"binding", resource.binding->binding}});
  }
  if (resource.kind == Kind::kTexture || resource.kind == Kind::kStorageTexture) {
    json["texture"] = Describe(resource.texture);
  }
  if (resource.kind == Kind::kSampler) json["comparison"] = resource.comparison;
  json["slot"] = Describe(resource.slot);
  if (resource.declaration) json["declaration"] = Describe(*resource.declaration);
  return json;
}

Json Describe(const HiddenArgument& hidden) {
  using Kind = HiddenArgument::Kind;
  Json json = {{"kind", NameIn(kHiddenKinds, hidden.kind)}};
  if (hidden.kind == Kind::kBufferSize || hidden.kind == Kind::kBufferIdentity ||
      hidden.kind == Kind::kImageFormat || hidden.kind == Kind::kImageAlias) {
    json["resource"] = hidden.resource;
  }
  if (hidden.kind == Kind::kWorkgroupMemory || hidden.kind == Kind::kProgramData) {
    json["size"] = hidden.size;
  }
  json["slot"] = Describe(hidden.slot);
  return json;
}

Json Describe(const EntryPoint& entry_point) {
  Json json = {{"name", entry_point.name},
               {"target_name", entry_point.target_name},
               {"stage", NameIn(kStages, entry_point.stage)}};
  if (entry_point.workgroup_size) json["workgroup_size"] = *entry_point.workgroup_size;
  if (entry_point.subgroup_size != 0) json["subgroup_size"] = entry_point.subgroup_size;
  json["needs_safe_math"] = entry_point.needs_safe_math;
  json["resources"] = DescribeAll(entry_point.resources);
  json["hidden_arguments"] = DescribeAll(entry_point.hidden_arguments);
  if (entry_point.stage != Stage::kCompute) {
    json["inputs"] = DescribeAll(entry_point.inputs);
    json["outputs"] = DescribeAll(entry_point.outputs);
  }
  if (!entry_point.attributes.empty()) json["attributes"] = entry_point.attributes;
  if (entry_point.depth_clamp != DepthClamp::kNone) {
    json["depth_clamp"] = NameIn(kDepthClamps, entry_point.depth_clamp);
  }
  return json;
}

Json Describe(const Override& override) {
  Json json = {{"name", override.name},
               {"type", NameIn(kScalars, override.type)},
               {"has_default", override.has_default}};
  if (override.id) json["id"] = *override.id;
  return json;
}

Json Describe(const MslRequirements& msl) {
  return {{"version", msl.version},
          {"safe_math", msl.safe_math},
          {"preserve_invariance", msl.preserve_invariance}};
}

Json Describe(const VulkanRequirements& vulkan) {
  return {{"features", vulkan.features},
          {"subgroup_operations", vulkan.subgroup_operations},
          {"subgroup_stages", vulkan.subgroup_stages}};
}

Json Describe(const Diagnostic& diagnostic) {
  Json json = {{"severity", NameIn(kSeverities, diagnostic.severity)},
               {"message", diagnostic.message}};
  if (!diagnostic.file.empty()) json["file"] = diagnostic.file;
  if (diagnostic.line != 0) {
    json.update({{"line", diagnostic.line},
                 {"column", diagnostic.column},
                 {"length", diagnostic.length},
                 {"source_line", diagnostic.source_line}});
  }
  return json;
}

template <typename Items>
Json DescribeAll(const Items& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(Describe(item));
  return list;
}

// A source or a path need not be UTF-8, but JSON must be.
std::string Print(const Json& json) {
  return json.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n';
}

// Appends a list of bytes to a printed JSON object, on one line. As JSON nodes the bytes would take
// 16 times as much memory, and a line each.
void AppendBytes(std::string& object, std::string_view key, std::span<const uint8_t> bytes) {
  if (bytes.empty()) return;
  constexpr std::string_view kEnd = "\n}\n";
  object.resize(object.size() - kEnd.size());
  Append(object, ",\n  \"", key, "\": [");
  for (const uint8_t byte : bytes) {
    object += std::to_string(byte);
    object += ',';
  }
  object.back() = ']';
  object += kEnd;
}

}  // namespace

std::string ToJson(const Reflection& reflection, Target target) {
  Json json = {{"version", kFormatVersion},
               {"target", NameIn(kTargets, target)},
               {"features", DescribeAll(reflection.features.List())},
               {"entry_points", DescribeAll(reflection.entry_points)},
               {"unused_resources", DescribeAll(reflection.unused_resources)},
               {"types", DescribeAll(reflection.types)},
               {"overrides", DescribeAll(reflection.overrides)}};
  if (reflection.msl.version != 0) json["msl"] = Describe(reflection.msl);
  if (!reflection.vulkan.features.empty() || reflection.vulkan.subgroup_operations != 0) {
    json["vulkan"] = Describe(reflection.vulkan);
  }
  if (!reflection.strings.empty()) json["strings"] = reflection.strings;
  std::string text = Print(json);
  AppendBytes(text, "constant_data", reflection.constant_data);
  AppendBytes(text, "program_data", reflection.program_data);
  return text;
}

std::string ToJson(std::span<const Diagnostic> diagnostics) {
  return Print({{"version", kFormatVersion}, {"diagnostics", DescribeAll(diagnostics)}});
}

}  // namespace refract
