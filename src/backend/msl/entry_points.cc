#include "backend/msl/dialect.h"

#include <algorithm>
#include <utility>

#include "backend/msl/passes/assign_slots.h"
#include "backend/msl/passes/lay_out_arguments.h"
#include "backend/msl/spellings.h"
#include "backend/msl/varyings.h"
#include "ir/op_table.h"
#include "ir/typing.h"

namespace refract::msl {
namespace {

// The name that the source gave to the op's value, if it gave one.
Name SourceName(const ir::Function& function, Op op) {
  for (const ir::InstId inst : function.Insts(ir::Function::body())) {
    if (function.op(inst) == op && function.name_of(inst)) return function.name_of(inst);
  }
  return {};
}

}  // namespace

text::Frame Dialect::BindEntryPoint(const ir::EntryPoint& entry_point) {
  const text::Summary& summary = context_.summaries[entry_point.function];
  frame_ = {};
  if (entry_point.stage == Stage::kCompute) {
    if (const auto size = module().WorkgroupSizeOf(entry_point)) {
      // The attribute takes an int. No device has room for more, and the reflection has the truth.
      uint64_t threads = 1;
      for (const uint32_t side : *size) threads = std::min<uint64_t>(threads * side, INT32_MAX);
      Append(frame_.head, "[[max_total_threads_per_threadgroup(", threads, ")]]\n");
    }
    frame_.head += "kernel void ";
  } else {
    BindVaryings(context_, entry_point, frame_);
  }
  frame_.head.insert(0, Concat("[[host_name(\"", entry_point.target_name, "\")]]\n"));

  for (const ir::Argument& argument : entry_point.arguments) {
    const bool is_member = argument.slot.kind == Slot::Kind::kBlock && !argument.value.global();
    if (!is_member) AddParameter(DeclareResource(argument.value), argument.slot);
  }
  for (const ir::ArgumentBlock& block : entry_point.blocks) BindBlock(block, summary);
  BindInvocationOps(summary);
  return std::move(frame_);
}

// Metal inspects the type of a bound buffer, so two kinds are bound as another type and then cast:
//
//   - Memory that holds pointers would be an argument buffer. That can hold no union and no pointer
//     to a pointer, and it crashes Metal 3.1's compiler if it points to its own type.
//   - A three-lane vector would need a buffer with room for four, where WGSL binds three.
std::string Dialect::DeclareResource(Value value) {
  std::string declaration = DeclareParameter(value);
  const ir::TypeId id = TypeOf(value);
  const ir::Type pointer = module().types[id];
  if (!pointer.is_pointer()) return declaration;

  std::string_view bound_type;
  if (holds_pointer_(pointer.element)) {
    bound_type = pointer.space == ir::Space::kWorkgroup ? "uchar" : "void";
  } else if (value.global() && module().types[pointer.element].lanes() == 3) {
    bound_type = PackedName(pointer.element, text::Packed::kType);
  } else {
    return declaration;
  }
  const bool is_reference = value.global() && !context_.globals[value.global()].is_pointer;
  const std::string_view name =
      value.global() ? context_.globals[value.global()].text : context_.locals[value.inst()];
  const std::string_view bound = context_.scope.ClaimOwn(Concat("bound_", name));
  frame_.prologue.push_back(
      Concat(declaration, " = ", is_reference ? "*(" : "(", NameOf(id), ')', bound, ';'));
  return Concat(context_.types.Qualifiers(id), bound_type, "* ", bound);
}

void Dialect::BindBlock(const ir::ArgumentBlock& block, const text::Summary& summary) {
  const std::string_view name = context_.scope.ClaimOwn("arguments");
  const std::string type = Concat("constant ", NameOf(block.type));
  if (holds_pointer_(block.type)) {  // As in DeclareResource.
    const std::string_view bound = context_.scope.ClaimOwn("bound_arguments");
    AddParameter(Concat("constant void* ", bound), block.slot);
    frame_.prologue.push_back(Concat(type, "& ", name, " = *(", type, "*)", bound, ';'));
  } else {
    AddParameter(Concat(type, "& ", name), block.slot);
  }

  uint32_t member = 0;
  const auto next_member = [&] {
    return context_.types.Intern(
        Concat(name, '.', context_.types.MembersOf(block.type)[member++].name));
  };
  for (const ir::InstId id : function().parameters) {
    if (IsPassedByValue(TypeInfo(id))) context_.locals[id] = next_member();
  }
  for (const auto& [op, role] : kLaunchFacts) {
    if (summary.invocation_ops.Has(op)) context_.invocation(op) = next_member();
  }
}

void Dialect::BindInvocationOps(const text::Summary& summary) {
  text::ForEachInvocationOp(summary.invocation_ops, [&](Op op) {
    const std::string_view attribute = kSpellings[op].integers;
    if (attribute.empty()) return;  // It is in the block.
    const Name name = SourceName(*context_.function, op);
    context_.invocation(op) =
        name ? context_.scope.Claim(name, {}) : context_.scope.ClaimOwn(ir::Info(op).name);
    frame_.parameters.push_back(Concat(NameOf(ir::ResultType(module(), nullptr, op, {})), ' ',
                                       context_.invocation(op), " [[", attribute, "]]"));
  });
}

void Dialect::AddParameter(std::string declaration, Slot slot) {
  Append(declaration, " [[", AttributeOf(slot.kind), '(', slot.index, ")]]");
  frame_.parameters.push_back(std::move(declaration));
}

}  // namespace refract::msl
