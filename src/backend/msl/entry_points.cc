#include "backend/msl/entry_points.h"

#include <algorithm>
#include <array>
#include <utility>

#include "backend/msl/varyings.h"
#include "base/numbers.h"
#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::msl {
namespace {

using ir::Op;
using ir::Value;

// A host rounds the length of threadgroup memory up to this.
constexpr uint32_t kThreadgroupGranule = 16;

// The invocation ops for which Metal has no attribute.
constexpr auto kLaunchFacts = std::to_array({Op::kGlobalOffset, Op::kWorkDimensions});

// The name that the source gave to the op's value, if it gave one.
Name SourceName(const ir::Function& function, Op op) {
  for (const ir::InstId inst : function.Insts(ir::Function::body())) {
    if (function.op(inst) == op && function.name_of(inst)) return function.name_of(inst);
  }
  return {};
}

}  // namespace

EntryPoints::EntryPoints(c_family::Context& context, const c_family::ExpressionPrinter& expressions,
                         c_family::Plan& plan, SlotTables::End free_end)
    : context_(context),
      module_(context.module),
      expressions_(expressions),
      plan_(plan),
      free_end_(free_end) {
  for (const ir::EntryPoint& entry_point : module_.entry_points) {
    blocks_.push_back(LayOutArguments(entry_point));
  }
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
  plan_.types.exact[block.type] = true;
  return block;
}

c_family::Frame EntryPoints::Bind(size_t index, EntryPoint& reflected) {
  const ir::EntryPoint& entry_point = module_.entry_points[index];
  const c_family::Summary& summary = context_.summaries[entry_point.function];
  frame_ = {};
  slots_ = {reflected.resources, module_[entry_point.function].span};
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

  for (size_t resource = 0; resource < reflected.resources.size(); ++resource) {
    BindResource(plan_.interface.resources[index][resource], reflected.resources[resource]);
  }
  BindArguments(index, reflected);
  BindWorkgroupMatrices(summary, reflected);
  BindInvocationOps(summary);
  return std::move(frame_);
}

void EntryPoints::BindResource(Value value, Resource& resource) {
  if (resource.kind == Resource::Kind::kValue && value.inst()) return;  // It is in the block.
  if (resource.slot.kind == Slot::Kind::kNone) {
    resource.slot = slots_.Take(SlotKindOf(resource), free_end_);
  }
  AddParameter(DeclareParameter(context_, expressions_, value), resource.slot);
  if (resource.kind == Resource::Kind::kValue) resource.slot.kind = Slot::Kind::kBlock;
}

void EntryPoints::BindArguments(size_t index, EntryPoint& reflected) {
  const ArgumentBlock& block = blocks_[index];
  if (!block.type) return;
  const std::string_view name = context_.scope.Claim("arguments");
  const Slot buffer = AddParameter(
      Concat("constant ", context_.types.NameOf(block.type), "& ", name), Slot::Kind::kBuffer);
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
    c_family::ReflectSlot(plan_, module_, index, parameter, bind(context_.locals[parameter]));
  }
  for (const Op op : block.launch_facts) {
    reflected.hidden_arguments.push_back({.kind = op == Op::kGlobalOffset
                                                      ? HiddenArgument::Kind::kGlobalOffset
                                                      : HiddenArgument::Kind::kWorkDimensions,
                                          .slot = bind(context_.invocation(op))});
  }
}

// Apple's compiler has mishandled matrices in threadgroup variables, but not in parameters. Those
// for which there is no slot left are variables after all.
void EntryPoints::BindWorkgroupMatrices(const c_family::Summary& summary, EntryPoint& reflected) {
  for (const ir::GlobalId global : summary.globals) {
    if (slots_.IsFull(Slot::Kind::kThreadgroup)) return;
    const ir::Type pointer = module_.types[module_[global].type];
    if (pointer.space != ir::Space::kWorkgroup || !HoldsMatrix(pointer.element)) continue;
    // DescribeInterface counted it, first of all, among what the code declares.
    const uint32_t size = module_.types[pointer.element].size;
    reflected.hidden_arguments.front().size -= size;
    reflected.hidden_arguments.push_back(
        {.kind = HiddenArgument::Kind::kWorkgroupMemory,
         .size = std::max(size, RoundUp(size, kThreadgroupGranule)),  // Even if that wraps.
         .slot = AddParameter(DeclareParameter(context_, expressions_, global),
                              Slot::Kind::kThreadgroup)});
  }
}

bool EntryPoints::HoldsMatrix(ir::TypeId id) {
  const ir::Type type = module_.types[id];
  if (type.is_array()) return HoldsMatrix(type.element);
  if (!type.is_struct()) return type.is_matrix();
  if (const std::optional<bool> known = holds_matrix_.Get(id)) return *known;
  const bool found =
      std::ranges::any_of(module_.types.StructOf(id).members,
                          [&](const ir::Member& member) { return HoldsMatrix(member.type); });
  holds_matrix_[id] = found;
  return found;
}

void EntryPoints::BindInvocationOps(const c_family::Summary& summary) {
  c_family::ForEachInvocationOp(summary.invocation_ops, [&](Op op) {
    const ir::OpInfo& info = ir::Info(op);
    if (info.metal.integers.empty()) return;  // It is in the block.
    context_.invocation(op) = context_.scope.Claim(SourceName(*context_.function, op), info.name);
    frame_.parameters.push_back(
        Concat(context_.types.NameOf(ir::ResultType(module_, nullptr, op, {})), ' ',
               context_.invocation(op), " [[", info.metal.integers, "]]"));
  });
}

Slot EntryPoints::AddParameter(std::string declaration, Slot::Kind kind) {
  return AddParameter(std::move(declaration), slots_.Take(kind, free_end_));
}

Slot EntryPoints::AddParameter(std::string declaration, Slot slot) {
  Append(declaration, " [[", AttributeOf(slot.kind), '(', slot.index, ")]]");
  frame_.parameters.push_back(std::move(declaration));
  return slot;
}

}  // namespace refract::msl
