#include "frontend/opencl/emit/place.h"

#include "frontend/opencl/emit/operators.h"
#include "ir/composites.h"

namespace refract::opencl {

namespace {

Place Whole(Place place) {
  place.lanes.clear();
  return place;
}

}  // namespace

ir::TypeId TypeOf(const Builder& builder, const Place& place) {
  return place.in_memory ? builder.TypeInfo(place.base).element : builder.TypeOf(place.base);
}

Place ElementOf(Builder& builder, const Place& whole, Value index) {
  Place element = whole;
  element.base = whole.in_memory ? builder.Emit(Op::kAccess, {whole.base, index})
                                 : ExtractPart(builder, whole.base, index);
  return element;
}

Place LanesOf(const Place& vector, std::span<const uint32_t> lanes) {
  constexpr uint32_t kMissingLane = UINT32_MAX;
  Place chosen = Whole(vector);
  for (const uint32_t lane : lanes) {
    if (vector.lanes.empty()) {
      chosen.lanes.push_back(lane);
    } else {
      chosen.lanes.push_back(lane < vector.lanes.size() ? vector.lanes[lane] : kMissingLane);
    }
  }
  return chosen;
}

Value Load(Builder& builder, const Place& place) {
  if (place.lanes.empty()) {
    return place.in_memory ? builder.Emit(Op::kLoad, {place.base}, place.flags) : place.base;
  }
  const uint32_t count = builder.types()[TypeOf(builder, place)].count;
  SmallVector<uint32_t, 4> lanes = place.lanes;
  for (uint32_t& lane : lanes) lane = lane < count ? lane : 0;
  if (lanes.size() > 1) return builder.Swizzle(Load(builder, Whole(place)), lanes);
  return Load(builder, ElementOf(builder, Whole(place), builder.U32(lanes[0])));
}

void Store(Builder& builder, const Place& place, Value value) {
  REFRACT_CHECK(place.in_memory);
  const ir::TypeId type = TypeOf(builder, place);
  if (builder.types()[type].is_struct() && builder.TypeOf(value) != type) {
    Refuse(DiagnosticCode::kLink, builder.span(),
           "this variable is defined with another type than it is declared with");
  }
  if (place.lanes.empty()) {
    builder.Emit(Op::kStore, {place.base, Cast(builder, type, value)}, place.flags);
    return;
  }
  // Store one lane at a time, because other work-items may be writing the other lanes.
  for (uint32_t index = 0; index < place.lanes.size(); ++index) {
    if (place.lanes[index] >= builder.types()[type].count) continue;
    const Place lane = ElementOf(builder, Whole(place), builder.U32(place.lanes[index]));
    Store(builder, lane, place.lanes.size() == 1 ? value : builder.Extract(value, index));
  }
}

}  // namespace refract::opencl
