#include "frontend/spirv/places.h"

#include "ir/composites.h"

namespace refract::spirv_reader {
namespace {

// Goes by the order in memory, so the elements of a row-major matrix are its rows.
Place StoredElement(Translator& t, const Place& place, Value index) {
  Place element = {.is_volatile = place.is_volatile};
  const Layout* layout = place.layout;
  if (layout == nullptr) {
    element.pointer = t.Access(place.pointer, index);
  } else if (layout->positions.empty()) {
    element.pointer = t.Access(place.pointer, index);
    if (layout->is_padded) element.pointer = t.Access(element.pointer, t.U32(0));
    element.layout = UnlessPlain(layout->parts[0]);
  } else {
    const uint32_t member = ir::PartNumber(t, index).value();
    element.pointer = t.Access(place.pointer, t.U32(layout->positions.at(member)));
    element.layout = UnlessPlain(layout->parts[member]);
  }
  return element;
}

bool IsRowMajorMatrix(const Place& place) {
  return place.layout != nullptr && place.layout->is_transposed && !place.column;
}

// A volatile access goes scalar by scalar, because a wider one could touch its neighbors.
bool IsOneAccess(Translator& t, const Place& place, TypeId type) {
  const bool splits =
      place.is_volatile && t.types()[type].is_composite() && !t.types()[type].of_bools();
  // Only the order of its elements sets a row-major matrix apart, if it is stored as a matrix.
  const bool is_direct = place.layout == nullptr ||
                         (IsRowMajorMatrix(place) && t.types()[place.layout->stored].is_matrix());
  return is_direct && !splits;
}

Flags FlagsOf(Translator& t, const Place& place, TypeId type) {
  return place.is_volatile && t.types()[type].is_scalar() ? Flags::kVolatile : Flags::kNone;
}

Place PartInMemoryOrder(Translator& t, const Place& place, Value index) {
  return place.column ? PartOf(t, place, index) : StoredElement(t, place, index);
}

Value LoadInMemoryOrder(Translator& t, const Place& place, TypeId type) {
  if (IsOneAccess(t, place, type)) {
    return t.Apply(Op::kLoad, {place.pointer}, FlagsOf(t, place, type));
  }
  return ir::BuildFromParts(t, type, NeedsLoop(t.types()[type]), [&](Value index) {
    const TypeId part = t.types().ElementOf(type, ir::PartNumber(t, index).value_or(0));
    return LoadFrom(t, PartInMemoryOrder(t, place, index), part);
  });
}

}  // namespace

Place PartOf(Translator& t, const Place& place, Value index) {
  if (place.column) return StoredElement(t, StoredElement(t, place, index), place.column);
  if (!IsRowMajorMatrix(place)) return StoredElement(t, place, index);
  return {place.pointer, place.layout, index, place.is_volatile};
}

Value LoadFrom(Translator& t, const Place& place, TypeId type) {
  if (!IsRowMajorMatrix(place)) return LoadInMemoryOrder(t, place, type);
  return t.Apply(Op::kTranspose, {LoadInMemoryOrder(t, place, Transposed(t.types(), type))});
}

void StoreTo(Translator& t, const Place& place, Value value) {
  if (t.TypeInfo(place.pointer).access == ir::Access::kRead)
    t.inst().Reject("the memory is read-only");
  if (IsRowMajorMatrix(place)) value = t.Apply(Op::kTranspose, {value});
  const TypeId type = t.TypeOf(value);
  if (IsOneAccess(t, place, type)) {
    const bool may_have_gaps = t.TypeInfo(place.pointer).space == Space::kStorage &&
                               t.types()[type].is_composite() && !t.types()[type].is_vector();
    t.Apply(Op::kStore, {place.pointer, value},
            may_have_gaps ? Flags::kKeepPadding : FlagsOf(t, place, type));
    return;
  }
  ir::ForEachPart(t, type, NeedsLoop(t.types()[type]), [&](Value index) {
    const Value part = ir::ExtractPart(t, value, index);
    StoreTo(t, PartInMemoryOrder(t, place, index), part);
  });
}

}  // namespace refract::spirv_reader
