#include "passes/pointers/rewrite/root_storage.h"

#include "base/concat.h"
#include "ir/initial_bytes.h"
#include "passes/pointers/rewrite/address.h"
#include "passes/pointers/rewrite/word_memory.h"

namespace refract::passes::pointers {
namespace {

TypeId WordOf(const Root& root) { return root.has_wide_words ? ir::kU64 : kU32; }

}  // namespace

Value RootStorage::Variable(Builder& builder, RootId id) {
  if (const Value known = variables_.Get(id)) return known;
  const Root& root = points_to_[id];
  if (!root.global) return variables_[id] = DeclareLocal(builder, root);

  Value initializer = module_[root.global].initializer;
  if (initializer) initializer = InitialValue(id, initializer);
  return variables_[id] = Redeclare(root.global, VariableType(root), initializer);
}

Value RootStorage::View(Builder& builder, RootId id, TypeId cell) {
  const Root& root = points_to_[id];
  if (cell == WordOf(root)) return Variable(builder, id);
  if (!has_views_ || !IsBuffer(module_, root) || !plain_.Suits(cell, Space::kStorage)) return {};
  GlobalId& view = views_[{id, cell}];
  if (!view) view = Redeclare(root.global, module_.types.RuntimeArray(cell), {});
  return view;
}

Value RootStorage::Tag(Builder& builder, RootId id) {
  const Root& root = points_to_[id];
  if (IsProgramData(module_, root)) return module_.U32(kProgramDataTag);
  if (!IsBuffer(module_, root) || !root.is_observed || RoleOf(module_, root.global))
    return module_.U32(FixedTag(id));

  if (!identity_variables_.Get(id)) identity_variables_[id] = DeclareIdentity(root.global);
  return builder.Load(identity_variables_[id]);
}

// Two buffer arguments may be the same buffer, or null, and only the host knows. It passes 0 for a
// null buffer, and otherwise a small number that only the same buffer shares.
GlobalId RootStorage::DeclareIdentity(GlobalId buffer) {
  ir::Argument identity = {.role = ir::Role::kBufferIdentity};
  for (const ir::EntryPoint& kernel : module_.entry_points) {
    identity.resource = FindArgument(kernel, buffer).value_or(identity.resource);
  }
  const ir::Global variable = {
      .name = module_.names.Intern(Concat(module_.names[module_[buffer].name], "_identity")),
      .span = module_[buffer].span,
      .type = module_.types.Pointer(Space::kPrivate, kU32)};
  return AddHiddenVariable(module_, variable, identity);
}

Value RootStorage::TwinOfConstant(Value constant) {
  return plain_.TwinOfConstant(constant, TagOfGlobal());
}

Value RootStorage::InitialValue(RootId id, Value constant) {
  const Root& root = points_to_[id];
  if (!root.is_words()) return TwinOfConstant(constant);
  ir::LimitInitialBytes(EncodedSize(module_, constant),
                        root.global ? module_[root.global].span
                                    : module_[points_to_[root.owner].function].span_of(root.var));
  return plain_.Reinterpret(constant, VariableType(root), TagOfGlobal());
}

TypeId RootStorage::VariableType(const Root& root) {
  if (!root.is_words()) return plain_.Twin(root.type);
  return IsBuffer(module_, root) ? module_.types.RuntimeArray(kU32)
                                 : WordsFor(module_, root.type, WordOf(root));
}

Value RootStorage::DeclareLocal(Builder& builder, const Root& root) {
  const Function& source = module_[points_to_[root.owner].function];
  const TypeId type = VariableType(root);
  if (root.is_shared) {
    // There is no recursion, so one private variable can serve every call of the function.
    return module_.AddGlobal({.name = source.name_of(root.var),
                              .span = source.span_of(root.var),
                              .type = module_.types.Pointer(Space::kPrivate, type)});
  }

  // Declare it at the function's start, because a pointer that might point to it may be used
  // outside its block.
  Builder start = builder;
  start.MoveToStart(Function::body());
  const Value variable = start.Var(type);
  builder.function().SetName(variable.inst(), source.name_of(root.var));
  return variable;
}

GlobalId RootStorage::Redeclare(GlobalId original, TypeId pointee, Value initializer) {
  ir::Global global = module_[original];
  const Space space = LogicalSpace(module_, original);
  const ir::Access access =
      space == Space::kStorage ? module_.types[global.type].access : ir::Access::kReadWrite;
  global.type = module_.types.Pointer(space, pointee, access);
  global.initializer = initializer;
  global.large_table = IsLargeTable(module_, original);
  global.aliased |= global.binding && points_to_[points_to_.RootOf(original)].is_words();
  return module_.AddGlobal(global);
}

PlainTypes::TagOfGlobal RootStorage::TagOfGlobal() const {
  return [this](GlobalId global) { return FixedTag(points_to_.RootOf(global)); };
}

}  // namespace refract::passes::pointers
