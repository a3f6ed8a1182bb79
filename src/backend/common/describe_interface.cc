#include "backend/common/describe_interface.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "ir/analysis.h"

namespace refract {
namespace {

using ir::Space;
using ir::TypeId;
using ir::TypeKind;

class Describer {
 public:
  explicit Describer(ir::Module& module) : module_(module) {}

  // Lists the entry point's arguments, and describes it. `globals` are those that it uses.
  EntryPoint DescribeEntryPoint(ir::EntryPoint& entry, std::span<const ir::GlobalId> globals,
                                DepthClamp depth_clamp);
  // Returns nothing if a host does not supply the global.
  std::optional<Resource> DescribeGlobal(ir::GlobalId id);

 private:
  void DescribeVarying(ir::GlobalId id, EntryPoint& entry);
  Resource DescribeParameter(const ir::Function& kernel, ir::InstId parameter);
  Resource DescribeHandle(TypeId type);
  Resource DescribeBuffer(Resource::Kind kind, const ir::Type& pointer, TypeId contents);
  uint32_t DescribeType(TypeId id);

  ir::Module& module_;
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
  described_[id] = static_cast<uint32_t>(module_.interface.declared.types.size());
  module_.interface.declared.types.push_back(std::move(data));
  return *described_[id];
}

EntryPoint Describer::DescribeEntryPoint(ir::EntryPoint& entry,
                                         std::span<const ir::GlobalId> globals,
                                         DepthClamp depth_clamp) {
  EntryPoint described = {
      .name = std::string(module_.names[entry.name]),
      .stage = entry.stage,
      .workgroup_size = module_.WorkgroupSizeOf(entry),
      .subgroup_size = static_cast<uint32_t>(module_.IntegerOf(entry.subgroup_size).value_or(0))};
  std::vector<ir::Argument> arguments;
  const auto add = [&](ir::Value value, std::optional<Resource> resource) {
    if (!resource || FindArgument(entry, value)) return;  // It may be a hidden argument already.
    arguments.push_back({value});
    described.resources.push_back(*std::move(resource));
  };

  const ir::Function& function = module_[entry.function];
  for (const ir::InstId id : function.parameters) add(id, DescribeParameter(function, id));
  uint64_t workgroup_bytes = 0;
  for (const ir::GlobalId id : globals) {
    const ir::Type pointer = module_.types[module_[id].type];
    if (pointer.space == Space::kWorkgroup) workgroup_bytes += module_.types[pointer.element].size;
    if (IsDepth(module_[id].varying.role)) described.depth_clamp = depth_clamp;
    DescribeVarying(id, described);
    add(id, DescribeGlobal(id));
  }
  if (workgroup_bytes != 0) {
    // This lets a host hold the total to its device's limit, which Vulkan does not check.
    const auto size = static_cast<uint32_t>(std::min<uint64_t>(workgroup_bytes, UINT32_MAX));
    described.hidden_arguments.push_back({.kind = ir::Role::kWorkgroupMemory, .size = size});
  }
  entry.arguments.insert(entry.arguments.begin(), arguments.begin(), arguments.end());
  return described;
}

}  // namespace

// The two lists of scalars are in the same order.
ScalarType DescribeScalar(TypeId scalar) {
  return static_cast<ScalarType>(scalar.index() - ir::kBool.index());
}

void DescribeInterface(ir::Module& module, const Options& options) {
  Reflection& declared = module.interface.declared;
  Describer describer(module);
  const auto depth_clamp = options.depth_range ? DepthClamp::kDepthRange : DepthClamp::kZeroToOne;
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    declared.entry_points.push_back(
        describer.DescribeEntryPoint(module.entry_points[index], uses[index].globals, depth_clamp));
  }

  Describer of_unused(module);
  for (const ir::GlobalId id : module.interface.source_globals) {
    if (std::binary_search(module.globals.begin(), module.globals.end(), id)) continue;
    if (std::optional<Resource> resource = of_unused.DescribeGlobal(id)) {
      declared.unused_resources.push_back(*std::move(resource));
    }
  }
}

}  // namespace refract
