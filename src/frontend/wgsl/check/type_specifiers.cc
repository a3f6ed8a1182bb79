#include "frontend/wgsl/check/type_specifiers.h"

#include <algorithm>
#include <vector>

#include "frontend/wgsl/buffer_views.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/expressions.h"
#include "frontend/wgsl/check/names.h"
#include "frontend/wgsl/scoped_value.h"
#include "frontend/wgsl/suggestion.h"

namespace refract::wgsl {
namespace {

using Kind = Predeclared::Kind;

uint8_t CheckEnumerant(Context& context, ExpressionId id, Kind kind, std::string_view wanted) {
  const Expression& name = context.ast[id];
  if (name.kind != ExpressionKind::kName) context.Fail(name.span, "expected ", wanted);
  const Predeclared meaning = context.PredeclaredAs(name.name);
  if (context.IsDeclared(name) || meaning.kind != kind) FailName(context, name, wanted);
  RequireNoTemplateList(context, name);
  return meaning.number;
}

ir::Access CheckAccess(Context& context, ExpressionId id) {
  return ir::Access{CheckEnumerant(context, id, Kind::kAccess, "an access mode")};
}

// Checks the number of template arguments, and returns them. `form` shows the right ones in an
// error.
std::span<const ExpressionId> TemplateList(Context& context, const Expression& name, uint32_t least,
                                           uint32_t most, std::string_view form) {
  if (name.arguments.count < least || name.arguments.count > most) {
    context.Fail(name.span, "this type is written '", context.module.names[name.name], '<', form,
                 ">'");
  }
  return context.ast[name.arguments];
}

// Checks the only template argument, which must be one of the `allowed` types. Those in `extended`
// are allowed too, but come from extensions, so the error does not offer them.
TypeId CheckComponent(Context& context, const Expression& name,
                      std::initializer_list<TypeId> allowed,
                      std::initializer_list<TypeId> extended = {}) {
  const ExpressionId argument = TemplateList(context, name, 1, 1, "T")[0];
  const TypeId type = CheckType(context, argument);
  if (std::ranges::count(allowed, type) + std::ranges::count(extended, type) != 0) return type;
  std::vector<std::string> choices;
  for (const TypeId choice : allowed) choices.push_back(context.rules.Spell(choice));
  context.Fail(context.ast[argument].span, context.Quote(name.name), " holds ",
               JoinChoices(choices), ", not ", context.Quote(type));
}

// The targets have no atomic vectors, so atomic<vec2u> is a 64-bit integer whose low half is x.
TypeId CheckAtomicType(Context& context, const Expression& name) {
  const TypeId pair = context.types.Vector(ir::kU32, 2);
  const TypeId component =
      CheckComponent(context, name, {ir::kI32, ir::kU32, pair}, {ir::kF32, ir::kI64, ir::kU64});
  if (component == ir::kF32) {
    context.Require(Extension::kWgpuFloat32Atomic, name.span, "atomic<f32>");
    return context.types.FloatAtomic();
  }
  if (component != pair) return context.types.Atomic(component);
  context.Require(Extension::kAtomicVec2uMinMax, name.span, "atomic<vec2u>");
  return context.types.Atomic(ir::kU64);
}

void CheckArrayElement(Context& context, TypeId element, Span span) {
  const Traits traits = context.rules[element];
  if (!traits.plain) context.Fail(span, "an array cannot hold ", context.Quote(element));
  if (!traits.size_is_constant()) {
    context.Fail(span, "an array cannot hold ", context.Quote(element),
                 ", whose size is not constant");
  }
}

// Checks an array's element count, or a buffer's size.
Operand CheckCount(Context& context, ExpressionId id, std::string_view role) {
  // The type needs the count even if a short circuit skips the expression that contains the type.
  const ScopedValue evaluating(context.evaluating, true);
  const Operand count = Concretize(context, CheckValue(context, id));
  RequireOverridable(context, count, role);
  if (!IsIntegerScalar(count.type)) {
    context.Fail(kTypeMismatch, count.span, role, " must be an integer, not ",
                 context.Quote(count.type));
  }
  if (const int64_t number = context.module.IntegerOf(count.value).value_or(1); number <= 0) {
    context.Fail(count.span, role, " must be positive, not ", number);
  }
  return count;
}

uint32_t CheckConstantCount(Context& context, ExpressionId id, std::string_view role) {
  const Operand count = CheckCount(context, id, role);
  RequireConstant(context, count, role);
  return static_cast<uint32_t>(*context.module.IntegerOf(count.value));
}

TypeId CheckArray(Context& context, const Expression& name) {
  const auto arguments = TemplateList(context, name, 1, 2, "T, N>' or 'array<T");
  const TypeId element = CheckType(context, arguments[0]);
  if (arguments.size() == 1) return MakeArray(context, element, 0, name.span);
  const Operand count = CheckCount(context, arguments[1], "an array's element count");
  if (const auto number = context.module.IntegerOf(count.value)) {
    return MakeArray(context, element, *number, name.span);
  }
  CheckArrayElement(context, element, name.span);
  return context.types.OverrideSizedArray(element, count.value);
}

// The proposal for the standard has only sized arrays of sampled textures. wgpu has the rest.
TypeId CheckBindingArray(Context& context, const Expression& name) {
  if (!context.ast.IsEnabled(Extension::kWgpuBindingArray)) {
    context.Require(Extension::kSizedBindingArray, name.span, "binding_array");
  }
  const auto arguments = TemplateList(context, name, 1, 2, "T, N");
  const TypeId element = CheckType(context, arguments[0]);
  const ir::Type type = context.types[element];
  if (!type.is_handle() || type.texture.kind == ir::TextureClass::kExternal) {
    context.Fail(context.ast[arguments[0]].span, "a 'binding_array' cannot hold ",
                 context.Quote(element),
                 type.is_handle() ? "" : "; it is for textures and samplers");
  }
  if (arguments.size() == 1 || type.kind != ir::TypeKind::kTexture ||
      type.texture.kind != ir::TextureClass::kSampled || type.texture.multisampled) {
    context.Require(Extension::kWgpuBindingArray, name.span, context.Text(name.span));
  }
  if (arguments.size() == 1) return context.types.RuntimeArray(element);
  return context.types.Array(
      element, CheckConstantCount(context, arguments[1], "a binding array's element count"));
}

TypeId CheckSubgroupMatrixType(Context& context, const Expression& name, ir::MatrixUse use) {
  context.Require(Extension::kSubgroupMatrix, name.span, context.module.names[name.name]);
  const auto arguments = TemplateList(context, name, 3, 3, "T, columns, rows");
  const TypeId component = CheckType(context, arguments[0]);
  if (!context.types[component].is_scalar() || component == ir::kBool ||
      Is64BitInteger(component)) {
    context.Fail(context.ast[arguments[0]].span,
                 "a subgroup matrix holds 'f32', 'f16', 'u32', 'i32', 'u8' or 'i8', not ",
                 context.Quote(component));
  }
  const uint32_t columns = CheckConstantCount(context, arguments[1], "a matrix's column count");
  const uint32_t rows = CheckConstantCount(context, arguments[2], "a matrix's row count");
  return MakeSubgroupMatrix(context, use, component, columns, rows, name.span);
}

TypeId CheckBuffer(Context& context, const Expression& name) {
  const auto arguments = TemplateList(context, name, 0, 1, "N");
  if (arguments.empty()) return context.types.RuntimeArray(ir::kU8);
  const Operand size = CheckCount(context, arguments[0], "a buffer's size");
  const auto bytes = context.module.IntegerOf(size.value);
  if (!bytes) return context.types.OverrideSizedArray(ir::kU8, size.value);
  const uint32_t word = context.types[BufferWord(context.ast.IsEnabled(Extension::kF16))].size;
  if (*bytes % word != 0) context.Fail(size.span, "a buffer's size must be a multiple of ", word);
  return context.types.Array(ir::kU8, *bytes);
}

TypeId CheckPointer(Context& context, const Expression& name) {
  const auto arguments = TemplateList(context, name, 2, 3, "address space, T");
  const Space space = CheckSpace(context, arguments[0]);
  return MakePointer(context, space, CheckType(context, arguments[1]),
                     arguments.size() == 3 ? arguments[2] : ExpressionId(), name.span);
}

TypeId CheckTexture(Context& context, const Expression& name, ir::Texture texture) {
  TypeId component = ir::kF32;
  if (texture.kind == ir::TextureClass::kSampled) {
    component = CheckComponent(context, name, {ir::kF32, ir::kI32, ir::kU32});
  } else if (texture.kind == ir::TextureClass::kStorage) {
    const auto arguments = TemplateList(context, name, 2, 2, "texel format, access mode");
    texture.format = CheckEnumerant(context, arguments[0], Kind::kFormat, "a texel format");
    texture.access = CheckAccess(context, arguments[1]);
    component = ir::TexelFormats()[texture.format].component;
    if (texture.dimension == ir::Dimension::kBuffer) {
      context.Require(Extension::kTexelBuffers, name.span, "texel_buffer");
      if (texture.access == ir::Access::kWrite) {
        context.Fail(context.ast[arguments[1]].span,
                     "a 'texel_buffer' is either 'read' or 'read_write'");
      }
    }
  } else {
    RequireNoTemplateList(context, name);
  }
  return context.types.TextureOf(component, texture);
}

TypeId CheckPredeclaredType(Context& context, const Expression& name) {
  const Predeclared meaning = context.PredeclaredAs(name.name);
  TypeId scalar = meaning.scalar;
  if (scalar) RequireNoTemplateList(context, name);
  if (scalar == ir::kF16) context.Require(Extension::kF16, name.span, context.Text(name.span));
  if (Is64BitInteger(scalar))
    context.Require(Extension::kWgpuInt64, name.span, context.Text(name.span));
  if (scalar == ir::kI8 || scalar == ir::kU8)
    context.Require(Extension::kSubgroupMatrix, name.span, context.Text(name.span));
  switch (meaning.kind) {
    case Kind::kScalar:
      return scalar;
    case Kind::kVector:
      if (!scalar) {
        scalar = CheckComponent(context, name, {ir::kF32, ir::kU32, ir::kI32, ir::kF16, ir::kBool},
                                {ir::kI64, ir::kU64});
      }
      return context.types.Vector(scalar, meaning.number);
    case Kind::kMatrix:
      if (!scalar) scalar = CheckComponent(context, name, {ir::kF32, ir::kF16});
      return context.types.Matrix(scalar, meaning.number, meaning.rows);
    case Kind::kArray:
      return CheckArray(context, name);
    case Kind::kAtomic:
      return CheckAtomicType(context, name);
    case Kind::kBindingArray:
      return CheckBindingArray(context, name);
    case Kind::kBuffer:
      return CheckBuffer(context, name);
    case Kind::kPointer:
      return CheckPointer(context, name);
    case Kind::kSubgroupMatrix:
      return CheckSubgroupMatrixType(context, name, ir::MatrixUse{meaning.number});
    case Kind::kSampler:
      RequireNoTemplateList(context, name);
      return context.types.Sampler(meaning.number != 0);
    case Kind::kTexture:
      return CheckTexture(context, name, meaning.texture);
    default:
      FailName(context, name, "a type");
  }
}

// Says why memory of that space and access mode cannot hold the type, or returns "" if it can.
std::string_view WhyNotStorable(Space space, ir::Access access, const Traits& traits) {
  const bool may_hold_buffer =
      space == Space::kStorage || space == Space::kUniform || space == Space::kWorkgroup;
  if (traits.is_buffer && !may_hold_buffer)
    return "a buffer must be in 'storage', 'uniform' or 'workgroup' memory";
  if (!traits.plain && !traits.is_buffer) return "it is not made of numbers";
  if (traits.has_subgroup_matrix && space != Space::kFunction)
    return "a subgroup matrix must be in 'function' memory";
  if (traits.has_atomic_pair && (space != Space::kStorage || access != ir::Access::kReadWrite)) {
    return "'atomic<vec2u>' must be in 'storage, read_write' memory";
  }
  if (traits.has_atomic && space != Space::kWorkgroup &&
      (space != Space::kStorage || access != ir::Access::kReadWrite)) {
    return "atomics must be in 'workgroup' or 'storage, read_write' memory";
  }
  if (traits.runtime_sized && !may_hold_buffer) return "its size is not fixed";
  if (traits.override_sized && space != Space::kWorkgroup) {
    return "only 'workgroup' memory can be sized by an override";
  }
  const bool is_shared =
      space == Space::kStorage || space == Space::kUniform || space == Space::kImmediate;
  if (is_shared && traits.plain && !traits.host_shareable)
    return "'bool' cannot be shared with the host";
  if (space == Space::kImmediate && traits.has_array)
    return "immediate data cannot contain an array";
  return {};
}

// Adds a note for each struct on the way down to the part of `type` that `reason` is about.
void NoteMembersAtFault(Context& context, Space space, ir::Access access, TypeId type,
                        std::string_view reason) {
  while (context.types[type].is_array()) type = context.types[type].element;
  for (uint32_t index = 0; index < context.ast.declarations.size(); ++index) {
    const Declaration& declaration = context.ast[DeclarationId(index)];
    if (declaration.kind != DeclarationKind::kStruct ||
        context.symbols[DeclarationId(index)].type != type) {
      continue;
    }
    const std::vector<ir::Member>& members = context.types.StructOf(type).members;
    for (size_t position = 0; position < members.size(); ++position) {
      const ir::Member& member = members[position];
      if (WhyNotStorable(space, access, context.rules[member.type]) != reason) continue;
      context.diagnostics.Note(context.ast[context.ast[declaration.members][position]].span,
                               Concat("the member ", context.Quote(member.name), " of ",
                                      context.Quote(type), " is ", context.Quote(member.type)));
      return NoteMembersAtFault(context, space, access, member.type, reason);
    }
  }
}

TypeId CheckDeclaredType(Context& context, const Expression& name) {
  const DeclarationId declaration = FindDeclaration(context, name);
  if (!declaration || !context.symbols[declaration].type) FailName(context, name, "a type");
  RequireNoTemplateList(context, name);
  return context.symbols[declaration].type;
}

}  // namespace

TypeId CheckType(Context& context, ExpressionId id) {
  const ScopedValue depth(context.depth, context.depth + 1);
  const Expression& name = context.ast[id];
  if (name.kind != ExpressionKind::kName) context.Fail(name.span, "expected a type");
  const TypeId type = context.IsDeclared(name) ? CheckDeclaredType(context, name)
                                               : CheckPredeclaredType(context, name);
  if (context.ast.IsEnabled(Extension::kSubgroupMatrix) &&
      context.rules[type].has_subgroup_matrix &&
      context.ast[context.current].kind == DeclarationKind::kFunction) {
    context.LimitTo(Stage::kCompute, name.span, context.module.names[name.name]);
  }
  return type;
}

void CheckTypeLimits(Context& context, uint64_t size, uint32_t depth, Span span) {
  if (size > limits::kMaxTypeBytes) {
    context.Fail(kLimit, span, "this type takes ", size, " bytes, past the limit of ",
                 limits::kMaxTypeBytes);
  }
  context.RequireWithin(depth, wgsl_limits::kMaxTypeDepth, "this type nests deeper", span);
}

TypeId MakeArray(Context& context, TypeId element, uint64_t count, Span span) {
  CheckArrayElement(context, element, span);
  CheckTypeLimits(context, count * context.types.Stride(element), context.rules[element].depth + 1,
                  span);
  return context.types.Array(element, static_cast<uint32_t>(count));
}

TypeId MakeSubgroupMatrix(Context& context, ir::MatrixUse use, TypeId component, uint32_t columns,
                          uint32_t rows, Span span) {
  const uint64_t components = uint64_t{columns} * rows;
  context.RequireWithin(components, limits::kMaxTypeBytes / context.types[component].size,
                        "this matrix has more components", span);
  return context.types.SubgroupMatrix(use, component, columns, rows);
}

TypeId MakePointer(Context& context, Space space, TypeId store_type, ExpressionId access,
                   Span span) {
  const bool is_writable =
      space == Space::kFunction || space == Space::kPrivate || space == Space::kWorkgroup;
  ir::Access mode = is_writable ? ir::Access::kReadWrite : ir::Access::kRead;
  if (access) {
    mode = CheckAccess(context, access);
    const Span where = context.ast[access].span;
    if (space != Space::kStorage) context.Fail(where, "only 'storage' takes an access mode");
    if (mode == ir::Access::kWrite)
      context.Fail(where, "'storage' is either 'read' or 'read_write'");
  }
  const std::string_view reason = WhyNotStorable(space, mode, context.rules[store_type]);
  if (!reason.empty()) {
    context.diagnostics.Error(span, Concat(context.Quote(store_type), " cannot be stored in '",
                                           ir::SpaceName(space), "' memory: ", reason));
    NoteMembersAtFault(context, space, mode, store_type, reason);
    throw CheckError();
  }
  return context.types.Pointer(space, store_type, mode);
}

bool CheckIsColumnMajor(Context& context, ExpressionId id) {
  return CheckEnumerant(context, id, Kind::kMajorness, "'row_major' or 'col_major'") != 0;
}

Space CheckSpace(Context& context, ExpressionId id) {
  return Space{CheckEnumerant(context, id, Kind::kSpace, "an address space")};
}

}  // namespace refract::wgsl
