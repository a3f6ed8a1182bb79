#include "backend/msl/entry_points.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "backend/msl/spellings.h"
#include "backend/msl/varyings.h"
#include "base/numbers.h"
#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::msl {
namespace {

using ir::Op;
using ir::Value;

// The invocation ops for which Metal has no attribute.
constexpr auto kLaunchFacts = std::to_array({Op::kGlobalOffset, Op::kWorkDimensions});

// The name that the source gave to the op's value, if it gave one.
Name SourceName(const ir::Function& function, Op op) {
  for (const ir::InstId inst : function.Insts(ir::Function::body())) {
    if (function.op(inst) == op && function.name_of(inst)) return function.name_of(inst);
  }
  return {};
}

// Whether a resource is WGSL's immediate variable, which is a block of its own.
bool IsImmediate(const ir::Module& module, Value resource) {
  return resource.global() && module.types[module.TypeOf(resource)].space == ir::Space::kImmediate;
}

bool HasImmediate(const ir::Module& module, std::span<const Value> resources) {
  return std::ranges::any_of(resources, [&](Value value) { return IsImmediate(module, value); });
}

}  // namespace

EntryPoints::EntryPoints(text::Context& context, const text::ExpressionPrinter& expressions,
                         text::Plan& plan, const HostSlots& host)
    : context_(context),
      module_(context.module),
      expressions_(expressions),
      plan_(plan),
      host_(host),
      holds_pointer_(ir::HasPartOfKind(module_.types, ir::TypeKind::kPointer)) {
  for (const ir::EntryPoint& entry_point : module_.entry_points) {
    blocks_.push_back(LayOutArguments(entry_point));
  }
  render_blocks_ = ShareBlocksBetweenRenderStages();
}

// The blocks that the host has not placed come after the buffers of the stage that has the most.
BlockSlots EntryPoints::ShareBlocksBetweenRenderStages() const {
  const auto is_buffer = [](const Resource& resource) {
    return resource.kind == Resource::Kind::kStorageBuffer ||
           resource.kind == Resource::Kind::kUniformBuffer;
  };
  ptrdiff_t most_buffers = 0;
  bool has_immediate = false;
  for (size_t index = 0; index < module_.entry_points.size(); ++index) {
    const EntryPoint& entry_point = plan_.interface.reflection.entry_points[index];
    if (entry_point.stage == Stage::kCompute) continue;
    most_buffers = std::max(most_buffers, std::ranges::count_if(entry_point.resources, is_buffer));
    has_immediate |= HasImmediate(module_, plan_.interface.resources[index]);
  }
  SlotTables tables = host_.reserved;
  for (; most_buffers > 0; --most_buffers) tables.TakeLowest(Slot::Kind::kBuffer);
  BlockSlots shared = host_.blocks;
  if (!shared.immediate && has_immediate) shared.immediate = tables.TakeLowest(Slot::Kind::kBuffer);
  if (!shared.arguments) shared.arguments = tables.TakeLowest(Slot::Kind::kBuffer);
  return shared;
}

EntryPoints::ArgumentBlock EntryPoints::LayOutArguments(const ir::EntryPoint& entry_point) {
  ir::Types& types = module_.types;
  ArgumentBlock block;
  std::vector<ir::Member> members;
  uint32_t size = 0;
  uint32_t alignment = 1;
  const auto add = [&](Name name, ir::TypeId type) {
    members.push_back({name, type, RoundUp(size, types[type].alignment)});
    size = members.back().offset + types.Stride(type);
    alignment = std::max(alignment, types[type].alignment);
  };

  const ir::Function& function = module_[entry_point.function];
  for (const ir::InstId parameter : function.parameters) {
    const ir::TypeId type = function[parameter].type;
    if (types[type].is_pointer() || types[type].is_handle()) continue;
    block.parameters.push_back(parameter);
    add(function.name_of(parameter), type);
  }
  for (const Op op : kLaunchFacts) {
    if (!context_.summaries[entry_point.function].invocation_ops.Has(op)) continue;
    block.launch_facts.push_back(op);
    add(module_.names.Intern(ir::Info(op).name), ir::ResultType(module_, nullptr, op, {}));
  }
  if (members.empty()) return block;

  block.type = types.DeclareStruct(
      module_.names.Intern(Concat(module_.names[entry_point.name], "_arguments")));
  types.DefineStruct(block.type, std::move(members), RoundUp(size, alignment), alignment);
  context_.types.plan().exact[block.type] = true;
  return block;
}

text::Frame EntryPoints::Bind(size_t index, EntryPoint& reflected) {
  const ir::EntryPoint& entry_point = module_.entry_points[index];
  const text::Summary& summary = context_.summaries[entry_point.function];
  frame_ = {};
  slots_ = host_.reserved;
  block_slots_ = entry_point.stage == Stage::kCompute ? host_.blocks : render_blocks_;
  if (block_slots_.arguments && blocks_[index].type) {
    slots_.Reserve(Slot::Kind::kBuffer, *block_slots_.arguments);
  }
  if (block_slots_.immediate && HasImmediate(module_, plan_.interface.resources[index])) {
    slots_.Reserve(Slot::Kind::kBuffer, *block_slots_.immediate);
  }

  if (entry_point.stage == Stage::kCompute) {
    if (const auto size = reflected.workgroup_size) {
      // The attribute takes an int. No device has room for more, and the reflection has the truth.
      uint64_t threads = 1;
      for (const uint32_t side : *size) threads = std::min<uint64_t>(threads * side, INT32_MAX);
      Append(frame_.head, "[[max_total_threads_per_threadgroup(", threads, ")]]\n");
    }
    frame_.head += "kernel void ";
  } else {
    BindVaryings(context_, entry_point, frame_);
  }
  frame_.head.insert(0, Concat("[[host_name(\"", reflected.target_name, "\")]]\n"));

  for (size_t resource = 0; resource < reflected.resources.size(); ++resource) {
    BindResource(plan_.interface.resources[index][resource], reflected.resources[resource]);
  }
  BindArguments(index, reflected);
  BindInvocationOps(summary);
  return std::move(frame_);
}

void EntryPoints::BindResource(Value value, Resource& resource) {
  if (resource.kind == Resource::Kind::kValue && value.inst()) return;  // It is in the block.
  if (IsImmediate(module_, value)) {
    resource.slot = TakeBlockSlot(block_slots_.immediate);
  } else if (resource.slot.kind == Slot::Kind::kNone) {
    resource.slot = slots_.Take(SlotKindOf(resource), context_.function->span);
  }
  AddParameter(DeclareResource(value), resource.slot);
  if (resource.kind == Resource::Kind::kValue) resource.slot.kind = Slot::Kind::kBlock;
}

// Metal inspects the type of a bound buffer, so two kinds are bound as another type and then cast:
//
//   - Memory that holds pointers would be an argument buffer. That can hold no union and no pointer
//     to a pointer, and it crashes Metal 3.1's compiler if it points to its own type.
//   - A three-lane vector would need a buffer with room for four, where WGSL binds three.
std::string EntryPoints::DeclareResource(Value value) {
  text::TypePrinter& types = context_.types;
  std::string declaration = DeclareParameter(context_, expressions_, value);
  const ir::TypeId id = module_.TypeOf(*context_.function, value);
  const ir::Type pointer = module_.types[id];
  if (!pointer.is_pointer()) return declaration;

  std::string_view bound_type;
  if (holds_pointer_(pointer.element)) {
    bound_type = pointer.space == ir::Space::kWorkgroup ? "uchar" : "void";
  } else if (value.global() && module_.types[pointer.element].lanes() == 3) {
    bound_type = types.PackedNameOf(pointer.element);
  } else {
    return declaration;
  }
  const bool is_reference = value.global() && !context_.globals[value.global()].is_pointer;
  const std::string_view name =
      value.global() ? context_.globals[value.global()].text : context_.locals[value.inst()];
  const std::string_view bound = context_.scope.Claim(Concat("bound_", name));
  frame_.prologue.push_back(
      Concat(declaration, " = ", is_reference ? "*(" : "(", types.NameOf(id), ')', bound, ';'));
  return Concat(types.Qualifiers(id), bound_type, "* ", bound);
}

void EntryPoints::BindArguments(size_t index, EntryPoint& reflected) {
  const ArgumentBlock& block = blocks_[index];
  if (!block.type) return;
  const std::string_view name = context_.scope.Claim("arguments");
  const std::string type = Concat("constant ", context_.types.NameOf(block.type));
  const Slot buffer = TakeBlockSlot(block_slots_.arguments);
  if (holds_pointer_(block.type)) {  // As in DeclareResource.
    const std::string_view bound = context_.scope.Claim("bound_arguments");
    AddParameter(Concat("constant void* ", bound), buffer);
    frame_.prologue.push_back(Concat(type, "& ", name, " = *(", type, "*)", bound, ';'));
  } else {
    AddParameter(Concat(type, "& ", name), buffer);
  }
  uint32_t member = 0;
  // Gives the next member's text to `symbol`, and returns its place.
  const auto bind = [&](std::string_view& symbol) {
    symbol =
        context_.types.Intern(Concat(name, '.', context_.types.MembersOf(block.type)[member].name));
    return Slot{.kind = Slot::Kind::kBlock,
                .index = buffer.index,
                .offset = module_.types.OffsetOf(block.type, member++)};
  };

  for (const ir::InstId parameter : block.parameters) {
    text::ReflectSlot(plan_, module_, index, parameter, bind(context_.locals[parameter]));
  }
  for (const Op op : block.launch_facts) {
    reflected.hidden_arguments.push_back({.kind = op == Op::kGlobalOffset
                                                      ? HiddenArgument::Kind::kGlobalOffset
                                                      : HiddenArgument::Kind::kWorkDimensions,
                                          .slot = bind(context_.invocation(op))});
  }
}

void EntryPoints::BindInvocationOps(const text::Summary& summary) {
  text::ForEachInvocationOp(summary.invocation_ops, [&](Op op) {
    const std::string_view attribute = kSpellings[op].integers;
    if (attribute.empty()) return;  // It is in the block.
    context_.invocation(op) =
        context_.scope.Claim(SourceName(*context_.function, op), ir::Info(op).name);
    frame_.parameters.push_back(
        Concat(context_.types.NameOf(ir::ResultType(module_, nullptr, op, {})), ' ',
               context_.invocation(op), " [[", attribute, "]]"));
  });
}

Slot EntryPoints::TakeBlockSlot(std::optional<uint32_t> index) {
  if (index) return {.kind = Slot::Kind::kBuffer, .index = *index};
  return slots_.Take(Slot::Kind::kBuffer, context_.function->span);
}

void EntryPoints::AddParameter(std::string declaration, Slot slot) {
  Append(declaration, " [[", AttributeOf(slot.kind), '(', slot.index, ")]]");
  frame_.parameters.push_back(std::move(declaration));
}

}  // namespace refract::msl
