#include "passes/pointers/analysis/targets.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace refract::passes::pointers {
namespace {

Congruence Normalized(int64_t offset, int64_t stride) {
  if (stride == 0) return {.offset = offset};
  return {.offset = ((offset % stride) + stride) % stride, .stride = stride};
}

bool HasFixedSize(const Type& type) { return !type.is_runtime_array() && !type.override_count; }

// The element or member that starts at or before `offset`.
std::optional<uint32_t> IndexAt(const Types& types, TypeId composite, int64_t offset) {
  const Type type = types[composite];
  if (offset < 0 || offset > INT32_MAX) return std::nullopt;
  if (type.is_struct()) {
    const auto& members = types.StructOf(composite).members;
    const auto after = std::ranges::upper_bound(members, offset, {}, &ir::Member::offset);
    if (after == members.begin()) return std::nullopt;
    return static_cast<uint32_t>(after - members.begin() - 1);
  }
  const auto index = static_cast<uint32_t>(offset / types.Stride(type.element));
  if (HasFixedSize(type) && index >= type.count) return std::nullopt;
  return index;
}

}  // namespace

Congruence Congruence::Plus(Congruence other) const {
  return Normalized(offset + other.offset, std::gcd(stride, other.stride));
}

Congruence Congruence::Join(Congruence other) const {
  return Normalized(offset, std::gcd(std::gcd(stride, other.stride), offset - other.offset));
}

Congruence Congruence::Modulo(int64_t divisor) const {
  Congruence rest = Normalized(offset, std::gcd(stride, divisor));
  if (rest.stride == divisor) rest.stride = 0;
  return rest;
}

Value Move::WideBytes(Builder& builder) const {
  Module& module = builder.module();
  if (!index) return module.Integer(ir::kU64, bytes);
  return builder.Emit(Op::kMul,
                      {builder.Convert(ir::kU64, index), module.Integer(ir::kU64, stride)});
}

Move MoveOf(const Module& module, const Function& function, InstId inst) {
  const Types& types = module.types;
  const TypeId pointee = types.Pointee(module.TypeOf(function, function.operand(inst, 0)));
  const Value index = function.operand(inst, 1);
  const std::optional<int64_t> known = module.IntegerOf(index);
  const bool is_access = function.op(inst) == Op::kAccess;
  if (is_access && types[pointee].is_struct()) {
    return {.bytes = types.OffsetOf(pointee, static_cast<uint32_t>(*known))};
  }

  const TypeId element = is_access ? types.ElementOf(pointee) : pointee;
  const int64_t stride = element == ir::kVoid ? 1 : types.Stride(element);
  if (stride == 0) return {};
  // A larger constant wraps at run time, as any index does.
  const int64_t limit = INT32_MAX / stride;
  if (known && *known >= -limit && *known <= limit) return {.bytes = *known * stride};
  return {.index = index, .stride = stride};
}

Field FieldOf(const Types& types, TypeId composite, uint32_t index) {
  return types[composite].is_struct() ? types.OffsetOf(composite, index) : 0;
}

bool Targets::Add(Target target) {
  const auto key = [](const Target& t) { return std::pair(t.root.index(), t.field); };
  auto* const place = std::ranges::lower_bound(targets_, key(target), {}, key);
  if (place == targets_.end() || key(*place) != key(target)) {
    targets_.insert(place, target);
    return true;
  }
  const Congruence before = place->bytes;
  place->bytes = before.Join(target.bytes);
  return place->bytes != before;
}

bool Targets::Add(const Targets& other) {
  bool grew = false;
  for (const Target& target : other) grew |= Add(target);
  return grew;
}

const Target* Targets::Find(RootId root) const {
  const Target* const found = std::ranges::find(*this, root, &Target::root);
  return found == end() ? nullptr : found;
}

Targets Targets::PlacedAt(Field start) const {
  Targets placed = *this;
  for (Target& target : placed.targets_) {
    if (target.field != kAnyField) target.field += start;
  }
  return placed;
}

Targets Targets::Within(Field start, uint32_t size) const {
  Targets within;
  // A struct may have many pointers, so this searches among each root's fields.
  for (const Target* next = begin(); next != end();) {
    const Target* const last =
        std::ranges::upper_bound(next, end(), next->root, std::less(), &Target::root);
    next = std::ranges::lower_bound(next, last, start, {}, &Target::field);
    for (; next != last && next->field != kAnyField && next->field - start < size; ++next) {
      within.Add({next->root, next->bytes, next->field - start});
    }
    if (last[-1].field == kAnyField) within.Add(last[-1]);
    next = last;
  }
  return within;
}

std::optional<Path> FindPath(const Types& types, TypeId root, TypeId part, Congruence bytes) {
  Path path;
  for (TypeId id = root;;) {
    const Type type = types[id];
    // If the offsets are further apart than the type is large, only the first is inside it.
    if (HasFixedSize(type) && bytes.stride >= type.size) bytes.stride = 0;
    if (id == part) return bytes == Congruence{} ? std::optional(path) : std::nullopt;
    if (!type.is_composite() || type.size == 0) return std::nullopt;

    if (bytes.is_exact()) {
      const std::optional<uint32_t> index = IndexAt(types, id, bytes.offset);
      if (!index) return std::nullopt;
      path.push_back({.index = *index});
      bytes.offset -= types.OffsetOf(id, *index);
      id = types.ElementOf(id, *index);
    } else {
      if (!type.is_array()) return std::nullopt;
      id = type.element;
      path.push_back({.stride = types.Stride(id)});
      bytes = bytes.Modulo(types.Stride(id));
    }
  }
}

}  // namespace refract::passes::pointers
