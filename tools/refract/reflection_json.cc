#include "tools/refract/reflection_json.h"

#include <array>
#include <nlohmann/json.hpp>

#include "host/scalar.h"
#include "host/source_file.h"

namespace refract::tool {
namespace {

using Json = nlohmann::ordered_json;

// It rises when a key changes its meaning or goes, and not when one is added.
constexpr int kFormatVersion = 1;

// Each in the order of its enum.
constexpr std::array kTypeKinds = {"scalar", "vector", "matrix", "array", "struct", "opaque"};
constexpr std::array kSlotKinds = {
    "none",   "descriptor", "push_constant", "specialization", "block",
    "buffer", "texture",    "sampler",       "threadgroup",    "kernel_argument"};
constexpr std::array kResourceKinds = {"storage_buffer",   "uniform_buffer", "value",
                                       "workgroup_memory", "texture",        "storage_texture",
                                       "sampler"};
constexpr std::array kHiddenKinds = {"buffer_size",     "buffer_identity", "global_offset",
                                     "work_dimensions", "workgroup_size",  "workgroup_memory"};
constexpr std::array kDimensions = {"1d", "2d", "3d", "cube"};
constexpr std::array kStages = {"compute", "vertex", "fragment"};

template <typename Names, typename Enum>
const char* NameIn(const Names& names, Enum value) {
  return names.at(static_cast<size_t>(value));
}

template <typename T>
Json DescribeAll(const std::vector<T>& items);

Json Describe(Feature feature) { return FeatureName(feature); }

Json Describe(const DataType::Member& member) {
  return {{"name", member.name}, {"type", member.type}, {"offset", member.offset}};
}

Json Describe(const DataType& type) {
  using Kind = DataType::Kind;
  Json json = {
      {"kind", NameIn(kTypeKinds, type.kind)}, {"size", type.size}, {"alignment", type.alignment}};
  if (type.kind == Kind::kScalar || type.kind == Kind::kVector || type.kind == Kind::kMatrix) {
    json["scalar"] = host::InfoOf(type.scalar).name;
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
               {"component", host::InfoOf(shape.component).name}};
  if (!shape.format.empty()) json["format"] = shape.format;
  return json;
}

Json Describe(const StageVariable& variable) {
  return {{"name", variable.name}, {"location", variable.location}, {"type", variable.type}};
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
  return json;
}

Json Describe(const HiddenArgument& hidden) {
  using Kind = HiddenArgument::Kind;
  Json json = {{"kind", NameIn(kHiddenKinds, hidden.kind)}};
  if (hidden.kind == Kind::kBufferSize || hidden.kind == Kind::kBufferIdentity) {
    json["resource"] = hidden.resource;
  }
  if (hidden.kind == Kind::kWorkgroupMemory) json["size"] = hidden.size;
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
  return json;
}

template <typename T>
Json DescribeAll(const std::vector<T>& items) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(Describe(item));
  return list;
}

}  // namespace

std::string ToJson(const Reflection& reflection, Target target) {
  const Json json = {{"version", kFormatVersion},
                     {"target", host::NameOf(target).name},
                     {"features", DescribeAll(reflection.features.List())},
                     {"entry_points", DescribeAll(reflection.entry_points)},
                     {"unused_resources", DescribeAll(reflection.unused_resources)},
                     {"types", DescribeAll(reflection.types)}};
  return json.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n';
}

}  // namespace refract::tool
