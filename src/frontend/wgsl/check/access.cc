// CheckMember recurses down a chain such as a.b.c. Its helpers are marked noinline to keep their
// locals out of its stack frame.
#include "frontend/wgsl/check/access.h"

#include <vector>

#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/expressions.h"
#include "frontend/wgsl/suggestion.h"

namespace refract::wgsl {
namespace {

// The expression before `[` or `.`. If it is a pointer, it is dereferenced implicitly.
struct Base {
  Operand operand;
  TypeId composite;
};

Base CheckBase(Context& context, ExpressionId id) {
  Operand operand = CheckExpression(context, id);
  const ir::Type type = context.types[operand.type];
  operand.is_reference = type.is_pointer();
  return {operand, type.is_pointer() ? StoreType(context, operand) : operand.type};
}

Operand ReferenceInto(const Context& context, const Base& base, Operand pointer) {
  pointer.root = base.operand.root;
  pointer.is_reference = true;
  pointer.is_lane = context.types[base.composite].is_vector();
  return pointer;
}

[[gnu::noinline]] Operand SelectPart(Context& context, Base base, uint32_t index, Span span) {
  base.operand.span = span;
  if (!base.operand.is_reference) return Extract(context, base.operand, index);
  const TypeId type =
      context.types.WithPointee(base.operand.type, context.types.ElementOf(base.composite, index));
  if (!base.operand.view.empty()) index = base.operand.view[index];
  const Value pointer =
      context.Emit(Op::kAccess, type, {base.operand.value, context.module.U32(index)}, span);
  return ReferenceInto(context, base, {type, pointer, span});
}

[[gnu::noinline]] uint32_t FindMember(Context& context, TypeId type, const Expression& access) {
  if (const auto index = context.rules.FindMember(type, access.name)) return *index;
  const std::vector<ir::Member>& members = context.types.StructOf(type).members;
  std::vector<std::string_view> names;
  names.reserve(members.size());
  for (const ir::Member& member : members) names.push_back(context.module.names[member.name]);
  context.Fail(kUnresolvedName, access.span, context.Quote(type), " has no member ",
               context.Quote(access.name), DidYouMean(context.module.names[access.name], names));
}

Swizzle ParseSwizzle(Context& context, TypeId vector, const Expression& access) {
  constexpr std::string_view kLetters = "xyzwrgba";
  constexpr size_t kSetSize = 4;
  const std::string_view text = context.module.names[access.name];
  Swizzle lanes;
  for (const char letter : text) {
    const size_t position = kLetters.find(letter);
    if (position == std::string_view::npos || text.size() > kSetSize) {
      context.Fail(kUnresolvedName, access.span, context.Quote(vector), " has no member '", text,
                   "'; a swizzle is up to four letters from 'xyzw' or 'rgba'");
    }
    if (position / kSetSize != kLetters.find(text[0]) / kSetSize) {
      context.Fail(access.span, "the swizzle '", text, "' mixes 'xyzw' with 'rgba'");
    }
    lanes.Append(position % kSetSize);
    if (position % kSetSize >= context.types[vector].count) {
      context.Fail(kUnresolvedName, access.span, context.Quote(vector), " has no component '",
                   letter, "'");
    }
  }
  return lanes;
}

[[gnu::noinline]] Operand CheckSwizzle(Context& context, const Base& base,
                                       const Expression& access) {
  const Swizzle lanes = ParseSwizzle(context, base.composite, access);
  if (lanes.size() == 1) return SelectPart(context, base, lanes[0], access.span);
  if (!base.operand.is_reference) return ApplySwizzle(context, base.operand, lanes, access.span);
  const Swizzle outer = base.operand.view;
  Operand result = base.operand;
  result.span = access.span;
  result.view = {};
  for (uint32_t i = 0; i < lanes.size(); ++i) {
    result.view.Append(outer.empty() ? lanes[i] : outer[lanes[i]]);
  }
  return result;
}

// Indexes a swizzle view, as in `v.zx[i]`. The index selects one of the view's lane numbers, which
// then indexes the vector. An out-of-range index therefore cannot reach a lane outside the view.
[[gnu::noinline]] Operand IndexView(Context& context, const Base& base, const Operand& position,
                                    Span span, ir::Flags flags) {
  const Swizzle view = base.operand.view;
  OperandList numbers;
  for (uint32_t i = 0; i < view.size(); ++i) {
    numbers.push_back({ir::kU32, context.module.U32(view[i])});
  }
  const Operand table =
      Apply(context, Op::kConstruct, context.types.Vector(ir::kU32, view.size()), numbers, span);
  const Operand lane = Apply(context, Op::kExtract, ir::kU32, {table, position}, span, flags);
  const TypeId type =
      context.types.WithPointee(base.operand.type, context.types[base.composite].element);
  return ReferenceInto(context, base,
                       Apply(context, Op::kAccess, type, {base.operand, lane}, span));
}

}  // namespace

Operand CheckIndex(Context& context, const Expression& index) {
  const Base base = CheckBase(context, index.left);
  const ir::Type composite = context.types[base.composite];
  if (!composite.is_composite() || composite.is_struct() ||
      context.rules[base.composite].is_buffer) {
    context.Fail(kTypeMismatch, base.operand.span, context.Quote(base.composite),
                 " cannot be indexed");
  }
  const Operand position = Concretize(context, CheckValue(context, index.right));
  if (!IsIntegerScalar(position.type)) {
    context.Fail(kTypeMismatch, position.span, "an index must be 'i32' or 'u32', not ",
                 context.Quote(position.type));
  }
  const bool is_constant = IsConstant(context, position);
  const bool is_proven = is_constant && !composite.is_runtime_array() && !composite.override_count;
  const ir::Flags flags = is_proven ? ir::Flags::kNone : context.BoundsFlags();
  if (!base.operand.view.empty()) return IndexView(context, base, position, index.span, flags);
  if (base.operand.is_reference) {
    const TypeId type = context.types.WithPointee(base.operand.type, composite.element);
    return ReferenceInto(
        context, base,
        Apply(context, Op::kAccess, type, {base.operand, position}, index.span, flags));
  }
  const Operand value = is_constant ? base.operand : Concretize(context, base.operand);
  return Apply(context, Op::kExtract, context.types[value.type].element, {value, position},
               index.span, flags);
}

Operand CheckMember(Context& context, const Expression& member) {
  const Base base = CheckBase(context, member.left);
  const ir::Type composite = context.types[base.composite];
  if (composite.is_vector()) return CheckSwizzle(context, base, member);
  if (!composite.is_struct()) {
    context.Fail(kTypeMismatch, member.span, context.Quote(base.composite), " has no members");
  }
  return SelectPart(context, base, FindMember(context, base.composite, member), member.span);
}

Operand AddressOf(Context& context, Operand reference, Span span) {
  if (!reference.is_reference) {
    context.Fail(span, "only a variable or a part of one has an address, and this is a value");
  }
  if (!reference.view.empty()) context.Fail(span, "a swizzle has no address");
  if (reference.is_lane) context.Fail(span, "a component of a vector has no address");
  if (context.types[reference.type].space == ir::Space::kHandle) {
    context.Fail(span, "a texture or sampler has no address");
  }
  reference.is_reference = false;
  reference.span = span;
  return reference;
}

Operand Dereference(Context& context, Operand pointer, Span span) {
  pointer = Load(context, pointer);
  if (!context.types[pointer.type].is_pointer()) {
    context.Fail(kTypeMismatch, span, "'*' needs a pointer, not ", context.Quote(pointer.type));
  }
  pointer.is_reference = true;
  pointer.span = span;
  return pointer;
}

}  // namespace refract::wgsl
