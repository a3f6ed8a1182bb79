#include "backend/common/interface.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "ir/analysis.h"

namespace refract {
namespace {

using ir::Space;
using ir::TypeId;
using ir::TypeKind;

class Describer {
 public:
  Describer(ir::Module& module, Reflection& reflection)
      : module_(module), reflection_(reflection) {}

  // Nothing, if a host does not supply the global.
  std::optional<Resource> DescribeGlobal(ir::GlobalId id);
  void DescribeVarying(ir::GlobalId id, EntryPoint& entry);
  Resource DescribeParameter(const ir::Function& kernel, ir::InstId parameter);

 private:
  Resource DescribeHandle(TypeId type);
  Resource DescribeBuffer(Resource::Kind kind, const ir::Type& pointer, TypeId contents);
  uint32_t DescribeType(TypeId id);

  ir::Module& module_;
  Reflection& reflection_;
  IdMap<TypeId, std::optional<uint32_t>> described_;
};

std::optional<Resource> Describer::DescribeGlobal(ir::GlobalId id) {
  const ir::Global& global = module_[id];
  const ir::Type pointer = module_.types[global.type];
  Resource resource;
  switch (pointer.space) {
    case Space::kStorage:
      if (!global.binding) return std::nullopt;
      resource = DescribeBuffer(Resource::Kind::kStorageBuffer, pointer, pointer.element);
      break;
    case Space::kUniform:
      resource = DescribeBuffer(Resource::Kind::kUniformBuffer, pointer, pointer.element);
      break;
    case Space::kImmediate:
      resource = DescribeBuffer(Resource::Kind::kValue, pointer, pointer.element);
      break;
    case Space::kHandle:
      if (!global.binding) return std::nullopt;
      resource = DescribeHandle(pointer.element);
      break;
    default:
      return std::nullopt;
  }
  resource.name = module_.names[global.name];
  resource.binding = global.binding;
  return resource;
}

void Describer::DescribeVarying(ir::GlobalId id, EntryPoint& entry) {
  const ir::Global& global = module_[id];
  const ir::Type pointer = module_.types[global.type];
  const bool is_varying = pointer.space == Space::kInput || pointer.space == Space::kOutput;
  if (IsDepth(global.varying.role)) entry.depth_clamp = DepthClamp::kZeroToOne;
  if (!is_varying || global.varying.role != ir::OutputRole::kLocation) return;
  (pointer.space == Space::kInput ? entry.inputs : entry.outputs)
      .push_back({std::string(module_.names[global.name]), global.varying.location,
                  DescribeType(pointer.element), global.varying.blend_source});
}

Resource Describer::DescribeParameter(const ir::Function& kernel, ir::InstId parameter) {
  const TypeId id = kernel[parameter].type;
  const ir::Type type = module_.types[id];
  Resource resource;
  if (type.is_pointer()) {
    // Void and incomplete structs have no size, and are shown as bytes.
    const TypeId element = module_.types[type.element].size == 0 ? ir::kU8 : type.element;
    resource = DescribeBuffer(type.space == Space::kWorkgroup ? Resource::Kind::kWorkgroupMemory
                                                              : Resource::Kind::kStorageBuffer,
                              type, module_.types.RuntimeArray(element));
  } else if (type.is_handle()) {
    resource = DescribeHandle(id);
  } else {
    resource = {.kind = Resource::Kind::kValue, .type = DescribeType(id)};
  }
  resource.name = module_.names[kernel.name_of(parameter)];
  return resource;
}

Resource Describer::DescribeHandle(TypeId type) {
  const ir::Type handle = module_.types[type];
  Resource resource = {.kind = Resource::Kind::kSampler, .type = DescribeType(type)};
  if (handle.kind == TypeKind::kTexture) {
    const bool storage = handle.texture.kind == ir::TextureClass::kStorage;
    resource.kind = storage ? Resource::Kind::kStorageTexture : Resource::Kind::kTexture;
    resource.writable = handle.texture.access != ir::Access::kRead;
    resource.texture = {.dimension = static_cast<TextureShape::Dimension>(handle.texture.dimension),
                        .arrayed = handle.texture.arrayed,
                        .multisampled = handle.texture.multisampled,
                        .depth = handle.texture.kind == ir::TextureClass::kDepth,
                        .component = DescribeScalar(handle.element),
                        .external = handle.texture.kind == ir::TextureClass::kExternal};
    if (handle.texture.format != ir::kUnknownFormat)
      resource.texture.format = ir::TexelFormats()[handle.texture.format].name;
  }
  resource.comparison = handle.kind == TypeKind::kComparisonSampler;
  return resource;
}

Resource Describer::DescribeBuffer(Resource::Kind kind, const ir::Type& pointer, TypeId contents) {
  const bool writable_space =
      pointer.space == Space::kStorage || pointer.space == Space::kWorkgroup;
  return {.kind = kind,
          .writable = writable_space && pointer.access != ir::Access::kRead,
          .type = DescribeType(contents)};
}

uint32_t Describer::DescribeType(TypeId id) {
  const ir::Types& types = module_.types;
  const ir::Type type = types[id];
  if (type.kind == TypeKind::kAtomic) return DescribeType(type.element);
  if (const auto known = described_.Get(id)) return *known;

  DataType data = {.size = type.size, .alignment = type.alignment};
  if (type.scalar_kind != TypeKind::kVoid) data.scalar = DescribeScalar(types.ScalarOf(id));
  if (type.is_scalar()) {
    data.kind = DataType::Kind::kScalar;
  } else if (type.is_struct()) {
    data.kind = DataType::Kind::kStruct;
    data.name = module_.names[types.StructOf(id).name];
    for (const ir::Member& member : types.StructOf(id).members) {
      data.members.push_back(
          {std::string(module_.names[member.name]), DescribeType(member.type), member.offset});
    }
  } else if (type.is_composite()) {
    data.kind = DataType::Kind::kArray;
    if (type.is_vector()) data.kind = DataType::Kind::kVector;
    if (type.is_matrix()) data.kind = DataType::Kind::kMatrix;
    data.element = DescribeType(type.element);
    data.count = type.count;
    data.stride = types.Stride(type.element);
  }
  described_[id] = static_cast<uint32_t>(reflection_.types.size());
  reflection_.types.push_back(std::move(data));
  return *described_[id];
}

EntryPoint DescribeLaunch(const ir::Module& module, const ir::EntryPoint& entry) {
  const auto number = [&](ir::Value value) {
    return static_cast<uint32_t>(module.IntegerOf(value).value_or(0));
  };
  EntryPoint described = {.name = std::string(module.names[entry.name]), .stage = entry.stage};
  described.target_name = described.name;
  if (entry.workgroup_size[0]) {
    described.workgroup_size = {number(entry.workgroup_size[0]), number(entry.workgroup_size[1]),
                                number(entry.workgroup_size[2])};
  }
  described.subgroup_size = number(entry.subgroup_size);
  described.needs_safe_math = entry.strict_floats;
  return described;
}

// Lets a host hold the total to its device's limit, which Vulkan does not check.
void DescribeWorkgroupMemory(const ir::Module& module, std::span<const ir::GlobalId> globals,
                             EntryPoint& entry) {
  uint64_t size = 0;
  for (const ir::GlobalId global : globals) {
    const ir::Type pointer = module.types[module[global].type];
    if (pointer.space == Space::kWorkgroup) size += module.types[pointer.element].size;
  }
  if (size == 0) return;
  entry.hidden_arguments.push_back(
      {.kind = HiddenArgument::Kind::kWorkgroupMemory,
       .size = static_cast<uint32_t>(std::min<uint64_t>(size, UINT32_MAX))});
}

}  // namespace

// The two lists of scalars are in the same order.
ScalarType DescribeScalar(TypeId scalar) {
  return static_cast<ScalarType>(scalar.index() - ir::kBool.index());
}

Interface DescribeInterface(ir::Module& module) {
  Interface interface;
  Describer describer(module, interface.reflection);
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    const ir::EntryPoint& entry = module.entry_points[index];
    EntryPoint described = DescribeLaunch(module, entry);
    std::vector<ir::Value>& values = interface.resources.emplace_back();
    for (const ir::InstId parameter : module[entry.function].parameters) {
      described.resources.push_back(describer.DescribeParameter(module[entry.function], parameter));
      values.emplace_back(parameter);
    }
    const std::vector<ir::GlobalId>& globals = uses[index].globals;
    DescribeWorkgroupMemory(module, globals, described);
    for (const ir::GlobalId global : globals) {
      describer.DescribeVarying(global, described);
      if (std::optional<Resource> resource = describer.DescribeGlobal(global)) {
        described.resources.push_back(*std::move(resource));
        values.emplace_back(global);
      }
    }
    interface.reflection.entry_points.push_back(std::move(described));
  }
  return interface;
}

void SeparateHiddenArguments(const ir::Module& module, Reflection& reflection) {
  for (size_t index = 0; index < module.entry_points.size(); ++index) {
    const std::vector<HiddenArgument>& roles = module.entry_points[index].hidden_parameters;
    EntryPoint& entry = reflection.entry_points[index];
    const size_t named = entry.resources.size() - roles.size();
    for (size_t role = 0; role < roles.size(); ++role) {
      entry.hidden_arguments.emplace_back(roles[role]).slot = entry.resources[named + role].slot;
    }
    entry.resources.resize(named);
  }
  reflection.strings = module.host_data.strings;
  reflection.program_data = module.host_data.program_data;
}

void DescribeUnused(ir::Module& module, std::span<const ir::GlobalId> globals,
                    Reflection& reflection) {
  Describer describer(module, reflection);
  for (const ir::GlobalId global : globals) {
    if (std::optional<Resource> resource = describer.DescribeGlobal(global)) {
      reflection.unused_resources.push_back(*std::move(resource));
    }
  }
}

}  // namespace refract
