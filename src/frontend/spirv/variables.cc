#include "frontend/spirv/variables.h"

#include <algorithm>

#include "frontend/spirv/image_usage.h"
#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {
namespace {

// A global takes more memory than most steps do.
constexpr uint64_t kStepsForEachGlobal = 32;

bool IsResource(Word storage_class) {
  return storage_class == spv::StorageClassUniformConstant ||
         storage_class == spv::StorageClassUniform ||
         storage_class == spv::StorageClassStorageBuffer ||
         storage_class == spv::StorageClassPushConstant;
}

ir::TexelFormatId FormatOf(const Instruction& image) {
  const std::span<const ir::TexelFormat> formats = ir::TexelFormats();
  const auto found = std::ranges::find(formats, image[6], &ir::TexelFormat::spirv);
  if (found == formats.end()) image.Unsupported("the image format number ", image[6]);
  return static_cast<ir::TexelFormatId>(found - formats.begin());
}

ir::Dimension DimensionOf(const Instruction& image) {
  switch (image[1]) {
    case spv::Dim1D:
      return ir::Dimension::k1D;
    case spv::Dim2D:
    case spv::DimSubpassData:
      return ir::Dimension::k2D;
    case spv::Dim3D:
      return ir::Dimension::k3D;
    case spv::DimCube:
      return ir::Dimension::kCube;
    case spv::DimBuffer:
      return ir::Dimension::kBuffer;
    default:
      image.Reject("Vulkan has no such dimension");
  }
}

// Vulkan ignores an image type's Depth operand, so we do too.
TypeId TextureType(Context& context, const Instruction& image, uint8_t usage) {
  using enum ir::Dimension;
  if (image.op != spv::OpTypeImage) image.Unsupported("a resource of ", image.name());
  const TypeId component = context.types.ValueType(context.types.PartOf(image));
  if (component != ir::kF32 && component != ir::kI32 && component != ir::kU32) {
    image.Unsupported("an image whose components do not have 32 bits");
  }
  ir::Texture texture = {
      .dimension = DimensionOf(image), .arrayed = image[3] != 0, .multisampled = image[4] != 0};
  const bool is_attachment = image[1] == spv::DimSubpassData;
  if ((texture.multisampled && texture.dimension != k2D) ||
      (texture.arrayed &&
       (texture.dimension == k3D || texture.dimension == kBuffer || is_attachment))) {
    image.Reject("Vulkan has no such kind of image");
  }
  if (is_attachment) {
    texture.kind = ir::TextureClass::kAttachment;
  } else if (image[5] == 2) {
    if (texture.multisampled || texture.dimension == kCube) {
      image.Unsupported("a storage image that is multisampled or a cube");
    }
    texture.kind = ir::TextureClass::kStorage;
    texture.format = FormatOf(image);
    if ((usage & kIsWritten) != 0) {
      texture.access = (usage & kIsRead) != 0 ? ir::Access::kReadWrite : ir::Access::kWrite;
    }
  } else if ((usage & kIsCompared) != 0) {
    if (component != ir::kF32 || (texture.dimension != k2D && texture.dimension != kCube)) {
      image.Unsupported(
          "a depth comparison in an image that is not a 2D image or a cube of floats");
    }
    texture.kind = ir::TextureClass::kDepth;
  }
  return context.module.types.TextureOf(component, texture);
}

}  // namespace

void Variables::DeclareResources() {
  image_usage_ = FindImageUsage(context_.listing);
  for (const Instruction& inst : context_.listing.declarations()) {
    if (inst.op != spv::OpVariable || !IsResource(inst[0])) continue;
    try {
      Of(inst);
    } catch (const Refusal& refusal) {
      if (refusal.code() != DiagnosticCode::kUnsupported) throw;
      context_.Spend(kStepsForEachGlobal, inst);
    }
  }
}

const Variable& Variables::Of(const Instruction& definition) {
  const auto found = variables_.find({definition.result, kWhole});
  return found != variables_.end() ? found->second : Keep(kWhole, Declare(definition));
}

const Variable& Variables::Keep(uint32_t member, Variable variable) {
  context_.Spend(kStepsForEachGlobal, *variable.definition);
  variable.number = static_cast<uint32_t>(variables_.size());
  Variable& kept = variables_[{variable.definition->result, member}];
  kept = std::move(variable);
  if ((kept.is_input() || kept.is_output()) && !kept.globals.empty()) {
    stand_ins_[kept.globals[0]] = &kept;
  }
  return kept;
}

bool Variables::IsBuiltInBlock(const Variable& variable) const {
  return (variable.is_input() || variable.is_output()) && variable.type->op == spv::OpTypeStruct &&
         !variable.decorations.built_in && variable.type->size() != 0 &&
         context_.annotations.OfMember(variable.type->result, 0).built_in;
}

const Variable& Variables::MemberOf(const Variable& block, uint32_t index) {
  const auto found = variables_.find({block.definition->result, index});
  if (found != variables_.end()) return found->second;
  Variable member = {.definition = block.definition,
                     .storage_class = block.storage_class,
                     .type = &context_.types.PartOf(*block.type, index),
                     .decorations = context_.annotations.OfMember(block.type->result, index)};
  if (!member.decorations.built_in) block.type->Reject("only some of its members are built-ins");
  member.decorations.invariant = member.decorations.invariant || block.decorations.invariant;
  if (block.initializer) member.initializer = context_.module.Element(block.initializer, index);
  DeclareStageVariable(member);
  return Keep(index, std::move(member));
}

Variable Variables::Declare(const Instruction& definition) {
  const Instruction& pointer =
      context_.listing.Definition(definition.type, spv::OpTypePointer, definition);
  if (pointer[0] != definition[0]) definition.Reject("its type has another storage class");
  Variable variable = {.definition = &definition,
                       .storage_class = definition[0],
                       .type = &context_.types.Find(pointer[1], pointer),
                       .decorations = context_.annotations.Of(definition.result)};
  if (definition.size() > 1) {
    Translator t(context_);
    t.Begin(definition);
    const TypeId type = context_.types.ValueType(*variable.type);
    variable.initializer = t.As(type, t.Operand(1));
  }

  if (IsResource(variable.storage_class)) {
    DeclareResource(variable);
  } else if (variable.is_input() || variable.is_output()) {
    if (!IsBuiltInBlock(variable)) DeclareStageVariable(variable);
  } else if (variable.storage_class == spv::StorageClassPrivate) {
    DeclareOwnMemory(variable, Space::kPrivate);
  } else if (variable.storage_class == spv::StorageClassWorkgroup) {
    if (context_.annotations.Of(variable.type->result).block) {
      definition.Unsupported("the capability WorkgroupMemoryExplicitLayoutKHR");
    }
    DeclareOwnMemory(variable, Space::kWorkgroup);
  } else {
    definition.Unsupported("the storage class ", Spell(Kind::kStorageClass, definition[0]));
  }
  return variable;
}

void Variables::DeclareOwnMemory(Variable& variable, Space space) {
  ir::Module& module = context_.module;
  const TypeId type = context_.types.ValueType(*variable.type);
  std::string& name = variable.decorations.name;
  if (name.empty()) name = Concat("variable", variable.definition->result);
  ir::Global global = {.name = context_.NameFor(name),
                       .span = variable.definition->span,
                       .type = module.types.Pointer(space, type)};
  if (space == Space::kPrivate) {
    global.initializer = variable.initializer ? variable.initializer : module.Zero(type);
  } else if (variable.initializer && !module.IsZero(variable.initializer)) {
    variable.definition->Reject("workgroup memory can only start as zeros");
  } else {
    global.zeroed = variable.initializer || context_.options.safety.zero_workgroup_memory;
    variable.is_volatile = variable.decorations.is_volatile;
  }
  variable.globals = {module.AddGlobal(global)};
}

void Variables::DeclareStageVariable(Variable& variable) {
  Decorations& decorations = variable.decorations;
  if (decorations.name.empty() && decorations.built_in) {
    decorations.name = Spell(Kind::kBuiltIn, *decorations.built_in);
  }
  if (decorations.name.empty() && decorations.location) {
    decorations.name = Concat(variable.is_input() ? "input" : "output", *decorations.location);
  }
  if (variable.is_output() || !decorations.built_in) DeclareOwnMemory(variable, Space::kPrivate);
}

// Returns the type of the buffer's global.
TypeId Variables::DeclareBuffer(Variable& variable, const Instruction& block) {
  if (block.op != spv::OpTypeStruct) variable.definition->Reject("a buffer must be a struct");
  variable.layout = &context_.layouts.OfBlock(block);
  const TypeId stored = variable.layout->stored;
  if (variable.storage_class != spv::StorageClassStorageBuffer &&
      !context_.annotations.Of(block.result).buffer_block) {
    if (variable.layout->is_unsized) block.Reject("only a storage buffer can be runtime-sized");
    const bool is_uniform = variable.storage_class == spv::StorageClassUniform;
    return context_.module.types.Pointer(is_uniform ? Space::kUniform : Space::kImmediate, stored,
                                         ir::Access::kRead);
  }
  if (variable.storage_class == spv::StorageClassPushConstant) {
    block.Reject("push constants cannot be a BufferBlock");
  }

  // Metal assumes that buffers do not overlap, but it keeps volatile accesses in order.
  variable.is_volatile = variable.decorations.is_volatile || variable.decorations.aliased;
  variable.is_coherent = variable.decorations.coherent;
  bool is_writable = false;
  context_.Spend(block.size(), block);
  for (uint32_t index = 0; index < block.size(); ++index) {
    const Decorations& member = context_.annotations.OfMember(block.result, index);
    is_writable = is_writable || (!member.non_writable && !variable.decorations.non_writable);
    variable.is_volatile = variable.is_volatile || member.is_volatile || member.aliased;
    variable.is_coherent = variable.is_coherent || member.coherent;
  }
  return context_.module.types.Pointer(Space::kStorage, stored,
                                       is_writable ? ir::Access::kReadWrite : ir::Access::kRead);
}

void Variables::DeclareResource(Variable& variable) {
  const Instruction& definition = *variable.definition;
  const Instruction* type = variable.type;
  DescriptorPart part;
  if (type->op == spv::OpTypeRuntimeArray) {
    definition.Unsupported("the capability RuntimeDescriptorArray");
  }
  if (type->op == spv::OpTypeArray && variable.storage_class != spv::StorageClassPushConstant) {
    variable.is_descriptor_array = true;
    part.array_size = context_.types.LengthOf(*type);
    RequireWithin(part.array_size, spirv_limits::kMaxDescriptors, "this array has more descriptors",
                  definition.span);
    type = &context_.types.PartOf(*type);
  }

  // GLSL leaves a block's variable unnamed if its members are in scope by themselves.
  std::string& name = variable.decorations.name;
  if (name.empty()) name = context_.annotations.Of(type->result).name;
  if (name.empty()) name = Concat("resource", definition.result);
  if (variable.storage_class != spv::StorageClassUniformConstant) {
    variable.globals = AddDescriptors(variable, name, DeclareBuffer(variable, *type), part);
    return;
  }

  ir::Types& types = context_.module.types;
  uint8_t usage = image_usage_[definition.index];
  // Metal and Direct3D keep an image coherent only if it is both read and written.
  if (variable.decorations.is_volatile) usage |= kIsRead | kIsWritten;
  const auto handle = [&](TypeId id) {
    return types.Pointer(Space::kHandle, id, ir::Access::kRead);
  };
  const bool has_sampler = type->op == spv::OpTypeSampler || type->op == spv::OpTypeSampledImage;
  if (type->op != spv::OpTypeSampler) {
    const TypeId texture =
        TextureType(context_, has_sampler ? context_.types.PartOf(*type) : *type, usage);
    // A texel buffer has no sampler, though glslang wraps its type as if it had.
    part.combined = has_sampler && types[texture].texture.dimension != ir::Dimension::kBuffer;
    if (types[texture].texture.kind == ir::TextureClass::kAttachment) {
      part.input_attachment = variable.decorations.input_attachment;
      if (!part.input_attachment) definition.Reject("it needs an InputAttachmentIndex");
    }
    if (types[texture].texture.kind == ir::TextureClass::kStorage) {
      variable.is_volatile = variable.decorations.is_volatile;
      variable.is_coherent = variable.decorations.coherent;
    }
    variable.globals = AddDescriptors(variable, name, handle(texture), part);
    if (!part.combined) return;
  }
  variable.samplers = AddDescriptors(variable, part.combined ? name + "_sampler" : name,
                                     handle(types.Sampler((usage & kIsCompared) != 0)), part);
}

std::vector<GlobalId> Variables::AddDescriptors(const Variable& variable, const std::string& name,
                                                TypeId type, DescriptorPart part) {
  const Decorations& decorations = variable.decorations;
  ir::Global global = {.span = variable.definition->span,
                       .type = type,
                       .aliased = decorations.aliased,
                       .coherent = variable.is_coherent};
  if (variable.storage_class != spv::StorageClassPushConstant) {
    if (!decorations.binding) variable.definition->Reject("a resource needs a Binding");
    global.binding = Binding{decorations.set.value_or(0), *decorations.binding};
  }
  std::vector<GlobalId> globals;
  for (; part.element < std::max(part.array_size, 1U); ++part.element) {
    // A host finds a resource by its name, so no two may have the same one.
    std::string own_name = part.array_size == 0 ? name : Concat(name, '_', part.element);
    while (!resource_names_.insert(own_name).second) {
      Append(own_name, '_', variable.definition->result);
    }
    context_.Spend(kStepsForEachGlobal + own_name.size(), *variable.definition);
    global.name = context_.NameFor(own_name);
    if (part.combined || part.array_size != 0 || part.input_attachment) global.part = part;
    globals.push_back(context_.module.AddGlobal(global));
  }
  return globals;
}

}  // namespace refract::spirv_reader
