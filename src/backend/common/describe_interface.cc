#include "backend/common/describe_interface.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "backend/common/bindings.h"
#include "backend/common/describe_layout.h"
#include "backend/common/describe_matrices.h"
#include "ir/analysis.h"

namespace refract {
namespace {

using ir::TypeKind;

class Describer {
 public:
  explicit Describer(ir::Module& module) : module_(module) {}

  // Lists the entry point's arguments, and describes it. `globals` are those that it uses.
  EntryPoint DescribeEntryPoint(ir::EntryPoint& entry, std::span<const ir::GlobalId> globals,
                                const Options& options);
  // Returns nothing if a host does not supply the global.
  std::optional<Resource> DescribeGlobal(ir::GlobalId id);

 private:
  void DescribeVarying(ir::GlobalId id, EntryPoint& entry);
  HiddenArgument DescribeKeptArray(ir::GlobalId id);
  Resource DescribeParameter(const ir::Function& kernel, ir::InstId parameter);
  Resource DescribeResource(Name name, TypeId contents, Space space, ir::Access access);
  uint32_t DescribeType(TypeId id);

  ir::Module& module_;
  IdMap<TypeId, std::optional<uint32_t>> described_;
};

std::optional<Resource> Describer::DescribeGlobal(ir::GlobalId id) {
  const ir::Global& global = module_[id];
  const ir::Type pointer = module_.types[global.type];
  if (!global.binding && pointer.space != Space::kImmediate) return std::nullopt;
  const TypeId contents = ContentsOf(module_, id);
  Resource resource = DescribeResource(global.name, contents, pointer.space, pointer.access);
  resource.array_size = ArraySizeOf(module_, id);
  resource.binding = global.binding;
  resource.part = global.part;
  DescribeLayout(module_.types, module_.types.WithPointee(global.type, contents), resource);
  return resource;
}

void Describer::DescribeVarying(ir::GlobalId id, EntryPoint& entry) {
  const ir::Global& global = module_[id];
  const ir::Type pointer = module_.types[global.type];
  if (global.varying.role == ir::OutputRole::kPointSize) entry.writes_point_size = true;
  const bool is_varying = pointer.space == Space::kInput || pointer.space == Space::kOutput;
  if (!is_varying) return;
  const ir::Varying& varying = global.varying;
  if (varying.role != ir::OutputRole::kLocation)
    return DescribeBuiltInOutput(module_, global, entry);
  StageVariable variable = {std::string(module_.names[global.name]), varying.location,
                            DescribeType(pointer.element), varying.blend_source};
  // Each of reflection's two enums is the IR's, with a kNone in front.
  if ((pointer.space == Space::kInput) == (entry.stage == Stage::kFragment)) {
    variable.interpolation =
        static_cast<StageVariable::Interpolation>(static_cast<int>(varying.interpolation) + 1);
    if (varying.interpolation != ir::Interpolation::kFlat)
      variable.sampling =
          static_cast<StageVariable::Sampling>(static_cast<int>(varying.sampling) + 1);
  }
  (pointer.space == Space::kInput ? entry.inputs : entry.outputs).push_back(std::move(variable));
}

HiddenArgument Describer::DescribeKeptArray(ir::GlobalId id) {
  const ir::Type array = module_.types[module_.types.Pointee(module_[id].type)];
  return {.kind = ir::Role::kWorkgroupMemory,
          .array = KeptArray{std::string(module_.names[module_[id].name]),
                             DescribeKeptSize(module_, array.override_count),
                             module_.types.Stride(array.element)}};
}

Resource Describer::DescribeParameter(const ir::Function& kernel, ir::InstId parameter) {
  const Name name = kernel.name_of(parameter);
  const TypeId id = kernel[parameter].type;
  const ir::Type type = module_.types[id];
  if (!type.is_pointer()) return DescribeResource(name, id, Space::kImmediate, ir::Access::kRead);
  // Void and incomplete structs have no size, and are shown as bytes.
  const TypeId element = module_.types[type.element].size == 0 ? ir::kU8 : type.element;
  return DescribeResource(name, module_.types.RuntimeArray(element), type.space, type.access);
}

// If `contents` is a texture or a sampler, its type overrules `space` and `access`.
Resource Describer::DescribeResource(Name name, TypeId contents, Space space, ir::Access access) {
  using enum Resource::Kind;
  const ir::Type type = module_.types[contents];
  const bool is_writable_space = space == Space::kStorage || space == Space::kWorkgroup;
  Resource resource = {.name = std::string(module_.names[name]),
                       .kind = kStorageBuffer,
                       .writable = is_writable_space && access != ir::Access::kRead,
                       .type = DescribeType(contents),
                       .comparison = type.kind == TypeKind::kComparisonSampler};
  if (space == Space::kUniform) resource.kind = kUniformBuffer;
  if (space == Space::kImmediate) resource.kind = kValue;
  if (space == Space::kWorkgroup) resource.kind = kWorkgroupMemory;
  if (type.is_handle()) resource.kind = kSampler;
  if (type.kind != TypeKind::kTexture) return resource;

  const ir::Texture texture = type.texture;
  resource.kind = texture.kind == ir::TextureClass::kStorage ? kStorageTexture : kTexture;
  resource.writable = texture.access != ir::Access::kRead;
  resource.texture = {.dimension = static_cast<TextureShape::Dimension>(texture.dimension),
                      .arrayed = texture.arrayed,
                      .multisampled = texture.multisampled,
                      .depth = texture.kind == ir::TextureClass::kDepth,
                      .component = DescribeScalar(type.element),
                      .external = texture.kind == ir::TextureClass::kExternal};
  if (texture.format != ir::kUnknownFormat)
    resource.texture.format = ir::TexelFormats()[texture.format].name;
  return resource;
}

uint32_t Describer::DescribeType(TypeId id) {
  const ir::Types& types = module_.types;
  const ir::Type type = types[id];
  if (type.is_float_atomic()) return DescribeType(ir::kF32);
  if (type.kind == TypeKind::kAtomic) return DescribeType(type.element);
  if (const auto known = described_.Get(id)) return *known;

  DataType data = {.size = type.size, .alignment = type.alignment};
  if (type.scalar_kind != TypeKind::kVoid) data.scalar = DescribeScalar(types.ScalarOf(id));
  if (type.is_scalar()) {
    data.kind = DataType::Kind::kScalar;
  } else if (type.is_struct()) {
    data.kind = DataType::Kind::kStruct;
    data.name = module_.names[types.StructOf(id).name];
    data.members.reserve(type.count);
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
                                         const Options& options) {
  const auto depth_clamp = options.depth_range ? DepthClamp::kDepthRange : DepthClamp::kZeroToOne;
  EntryPoint described = {
      .name = std::string(module_.names[entry.name]),
      .stage = entry.stage,
      .workgroup_size = module_.WorkgroupSizeOf(entry),
      .subgroup_size = static_cast<uint32_t>(module_.IntegerOf(entry.subgroup_size).value_or(0))};
  described.early_depth_test = entry.early_tests;
  if (std::ranges::any_of(entry.workgroup_size,
                          [&](Value side) { return module_.IsSymbolic(side); })) {
    for (const Value side : entry.workgroup_size)
      described.kept_workgroup_size.push_back(DescribeKeptSize(module_, side));
  }
  std::vector<ir::Argument> arguments;
  arguments.reserve(globals.size());
  described.resources.reserve(globals.size());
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
    if (module_.types[pointer.element].override_count) {
      // Only on Metal does the host supply such an array.
      const auto index = static_cast<uint32_t>(described.hidden_arguments.size());
      if (options.target == Target::kMsl)
        AddHiddenArgument(entry, {id, ir::Role::kWorkgroupMemory, index});
      described.hidden_arguments.push_back(DescribeKeptArray(id));
    } else if (pointer.space == Space::kWorkgroup) {
      workgroup_bytes += module_.types[pointer.element].size;
    }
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
  if (scalar == ir::kAbstractInt) return ScalarType::kI64;
  return static_cast<ScalarType>(scalar.index() - ir::kBool.index());
}

void DescribeInterface(ir::Module& module, const Options& options) {
  Reflection& declared = module.interface.declared;
  constexpr size_t kUsualTypeCount = 32;
  declared.types.reserve(kUsualTypeCount);
  Describer describer(module);
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  const std::vector<std::vector<TextureAndSampler>> pairs = FindSampledPairs(module);
  for (size_t index = 0; index < uses.size(); ++index) {
    ir::EntryPoint& entry = module.entry_points[index];
    declared.entry_points.push_back(
        describer.DescribeEntryPoint(entry, uses[index].globals, options));
    EntryPoint& described = declared.entry_points.back();
    if (entry.is_kernel) continue;
    DescribeSampling(entry, pairs[index], described);
    DescribeBuiltInInputs(uses[index].ops, described);
    if (described.stage == Stage::kFragment) described.sample_mask = options.sample_mask;
  }

  MakeRoomForMatrices(module);

  Describer of_unused(module);
  for (const ir::GlobalId id : module.interface.source_globals) {
    if (std::binary_search(module.globals.begin(), module.globals.end(), id)) continue;
    if (std::optional<Resource> resource = of_unused.DescribeGlobal(id)) {
      declared.unused_resources.push_back(*std::move(resource));
    }
  }
}

}  // namespace refract
