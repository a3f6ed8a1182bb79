#include "backend/msl/dialect.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "backend/common/bindings.h"
#include "backend/msl/arguments.h"
#include "backend/msl/passes/assign_slots.h"
#include "backend/msl/passes/lay_out_arguments.h"
#include "backend/msl/spellings.h"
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
      // The attribute takes an int, so we cap the product. No device could run a larger threadgroup
      // anyway, and the reflection reports the real size.
      uint64_t threads = 1;
      for (const uint32_t side : *size) threads = std::min<uint64_t>(threads * side, INT32_MAX);
      Append(frame_.head, "[[max_total_threads_per_threadgroup(", threads, ")]]\n");
    }
    frame_.head += "kernel void ";
  } else {
    BindVaryings(entry_point);
    if (entry_point.early_tests) frame_.head.insert(0, "[[early_fragment_tests]]\n");
  }
  frame_.head.insert(0, Concat("[[host_name(\"", entry_point.target_name, "\")]]\n"));

  for (const ir::Argument& argument : entry_point.arguments) {
    const bool is_member =
        argument.slot.kind == Slot::Kind::kBlock && !IsImmediate(module(), argument.value);
    if (is_member || argument.is_dead) continue;
    if (IsArrayBuffer(module(), argument)) {
      BindArrayBuffer(argument);
    } else {
      AddParameter(DeclareResource(argument.value), argument.slot);
    }
  }
  for (const ir::ArgumentBlock& block : entry_point.blocks) {
    const std::vector<ir::Argument> group =
        ResourcesInGroup(module(), entry_point, block.slot.index);
    if (group.empty()) {
      BindBlock(entry_point, block);
    } else {
      BindGroup(block, group);
    }
  }
  BindInvocationOps(summary);
  // The stage must still run for each sample if the code that asked for that was dead.
  if (entry_point.sample_positions && !summary.invocation_ops.Has(Op::kSampleIndex)) {
    frame_.parameters.push_back(
        Concat("uint ", context_.scope.ClaimOwn("sample_index"), " [[sample_id]]"));
  }
  return std::move(frame_);
}

// A function takes a binding array by reference if the array is in an argument buffer.
bool Dialect::Declare(std::string& out, const text::Declaration& declaration) {
  if (!declaration.global || !types().IsBindingArray(declaration.type)) return false;
  for (const ir::EntryPoint& entry_point : module().entry_points) {
    const std::optional<uint32_t> index = FindArgument(entry_point, declaration.global);
    if (!index || !IsArrayBuffer(module(), entry_point.arguments[*index])) continue;
    Append(out, "constant ", NameOf(declaration.type), "& ", declaration.name);
    return true;
  }
  return false;
}

// Metal takes an argument buffer only as a struct, so the array is a struct's only member.
void Dialect::BindArrayBuffer(const ir::Argument& array) {
  const TypeId type = types().Pointee(TypeOf(array.value));
  const std::string holder = Concat("rf_bindings", type.index());
  if (context_.types.IsNew(holder))
    context_.types.DefineRecord("struct", holder,
                                Concat("  ", NameOf(type), " elements [[id(0)]];\n"));
  const std::string declaration = DeclareParameter(array.value);
  const std::string_view bound =
      context_.scope.ClaimOwn(Concat("bound_", context_.globals[array.value.global()].text));
  frame_.prologue.push_back(Concat(declaration, " = ", bound, ".elements;"));
  AddParameter(Concat("constant ", holder, "& ", bound), array.slot);
}

// Metal inspects the type of a bound buffer, so we bind two kinds of buffer as another type and
// then cast them:
//
//   - Memory that holds pointers would be an argument buffer. That can hold no union and no pointer
//     to a pointer, and it crashes Metal 3.1's compiler if it points to its own type.
//   - A three-lane vector would need a buffer with room for four, where WGSL binds three.
//
// Returns the pointee type to bind in place of the buffer's own, or "" if its own will do.
std::string_view Dialect::StandInFor(Value buffer) {
  const ir::Type pointer = TypeInfo(buffer);
  if (!pointer.is_pointer()) return {};
  if (holds_pointer_(pointer.element)) {
    return pointer.space == ir::Space::kWorkgroup ? "uchar" : "void";
  }
  const bool is_short = buffer.global() && module().types[pointer.element].lanes() == 3;
  return is_short ? PackedName(pointer.element, text::Packed::kType) : "";
}

std::string Dialect::DeclareResource(Value value) {
  std::string declaration = DeclareParameter(value);
  const std::string_view bound_type = StandInFor(value);
  if (bound_type.empty()) return declaration;
  const ir::TypeId id = TypeOf(value);
  const bool is_reference = value.global() && !context_.globals[value.global()].is_pointer;
  const std::string_view name =
      value.global() ? context_.globals[value.global()].text : context_.locals[value.inst()];
  const std::string_view bound = context_.scope.ClaimOwn(Concat("bound_", name));
  frame_.prologue.push_back(
      Concat(declaration, " = ", is_reference ? "*(" : "(", NameOf(id), ')', bound, ';'));
  return Concat(context_.types.Qualifiers(id), bound_type, "* ", bound);
}

void Dialect::BindBlock(const ir::EntryPoint& entry_point, const ir::ArgumentBlock& block) {
  const text::Summary& summary = context_.summaries[entry_point.function];
  const std::string_view name = context_.scope.ClaimOwn("arguments");
  const std::string type = Concat("constant ", NameOf(block.type));
  if (holds_pointer_(block.type)) {  // See StandInFor.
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
    const Slot slot = entry_point.arguments[FindArgument(entry_point, id).value()].slot;
    if (slot.kind == Slot::Kind::kBlock) context_.locals[id] = next_member();
  }
  for (const auto& [op, role] : kLaunchFacts) {
    if (summary.invocation_ops.Has(op)) context_.invocation(op) = next_member();
  }
}

// Declares a bind group's argument buffer, with padding for unused bindings. Metal gives each
// element of the padding an id too, so a member's id is its offset divided by kHandleSize.
void Dialect::BindGroup(const ir::ArgumentBlock& block, std::span<const ir::Argument> resources) {
  const std::string_view group = context_.scope.ClaimOwn(Concat("group", block.slot.index));
  std::string body;
  uint32_t next_id = 0;
  for (size_t index = 0; index < resources.size(); ++index) {
    const uint32_t id = resources[index].slot.offset / kHandleSize;
    if (id > next_id) Append(body, "  uint2 rf_padding", index, '[', id - next_id, "];\n");
    next_id = id + 1;
    const std::string_view member = context_.types.MembersOf(block.type)[index].name;
    const std::string type = BindMember(resources[index].value, Concat(group, '.', member));
    Append(body, "  ", type, ' ', member, " [[id(", id, ")]];\n");
  }
  const std::string_view name = context_.types.StructName(block.type);
  context_.types.DefineRecord("struct", name, body);
  AddParameter(Concat("constant ", name, "& ", group), block.slot);
}

// Makes the code reach the resource through a member of an argument buffer, and returns the
// member's type. A buffer gets a local variable, declared as its parameter would have been. A
// texture is used in place, because a local variable cannot hold a writable one.
std::string Dialect::BindMember(Value resource, std::string_view member) {
  const ir::TypeId pointer = TypeOf(resource);
  text::GlobalSymbol& symbol = context_.globals[resource.global()];
  if (types()[pointer].space == ir::Space::kHandle) {
    symbol = {context_.types.Intern(member)};
    return std::string(NameOf(types().Pointee(pointer)));
  }
  const std::string declaration = DeclareParameter(resource);
  const std::string_view stand_in = StandInFor(resource);
  const std::string cast = stand_in.empty() ? "" : Concat('(', NameOf(pointer), ')');
  frame_.prologue.push_back(
      Concat(declaration, " = ", symbol.is_pointer ? "" : "*", cast, member, ';'));
  return stand_in.empty() ? std::string(NameOf(pointer))
                          : Concat(context_.types.Qualifiers(pointer), stand_in, '*');
}

void Dialect::BindInvocationOps(const text::Summary& summary) {
  text::ForEachInvocationOp(summary.invocation_ops, [&](Op op) {
    const std::string_view attribute = kSpellings[op].integers;
    if (attribute.empty()) return;  // The host passes it in the argument block.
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
