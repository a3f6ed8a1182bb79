#include "passes/debug/places.h"

#include <algorithm>

#include "base/concat.h"
#include "base/fault_layout.h"
#include "ir/constant_memory.h"
#include "ir/ops/formula.h"
#include "passes/debug/helpers.h"

namespace refract::passes::debug {
namespace {

using enum ir::Op;
namespace layout = fault_layout;

// Moves an offset by `index` elements. Offsets have 32 bits, so a larger distance is cut to one
// that is still outside every buffer, instead of wrapping back into this one.
Value Advance(Builder& builder, Value offset, Value index, uint32_t stride) {
  const ir::Formula f(builder);
  if (stride == 0 || builder.module().IsZero(index)) return offset;
  const ir::Type type = builder.TypeInfo(index);
  // A 64-bit index wraps as an address does, so it counts as signed.
  if (type.bits == 64) index = builder.Convert(ir::kI64, index);
  if (type.bits < 32) index = builder.Convert(ir::kI32, index);
  const int64_t farthest = INT32_MAX / stride;
  index = f(kMin, {index, builder.Like(index, farthest)});
  if (builder.TypeInfo(index).of_signed()) index = f(kMax, {index, builder.Like(index, -farthest)});
  const Value distance = f(kMul, {builder.Convert(ir::kU32, index), builder.U32(stride)});
  return builder.module().IsZero(offset) ? distance : f(kAdd, {offset, distance});
}

}  // namespace

Place Place::Unpack(Builder& builder, Value vector) {
  return {builder.Extract(vector, 0), builder.Extract(vector, 1), builder.Extract(vector, 2),
          builder.Extract(vector, 3)};
}

Value Place::Pack(Builder& builder) const {
  return builder.Construct(builder.types().Vector(ir::kU32, 4), {offset, size, shadow, name});
}

Places::Places(ReportBuffer& buffer, WorkgroupState& state)
    : buffer_(buffer),
      state_(state),
      module_(buffer.module()),
      packed_(module_.types.Vector(ir::kU32, 4)),
      region_words_(module_.U32(0)) {
  Builder folder(module_);
  const std::vector<GlobalId> globals = module_.globals;
  returned_ = AddPrivate(module_, "returned_place", packed_);
  for (const GlobalId id : globals) {
    const ir::Type pointer = module_.types[module_[id].type];
    if (pointer.space == Space::kWorkgroup) {
      const Value bytes = module_.U32(module_.types.Stride(pointer.element));
      region_offsets_[id] = region_words_;
      region_words_ = folder.Emit(kAdd, {region_words_, state_.WordsFor(folder, bytes)});
    } else if (!buffer.is_for_kernels() && IsTracked(module_[id].type)) {
      buffer_shadows_[id] = AddPrivate(module_, "shadow", ir::kU32);
    }
  }
}

bool Places::IsTracked(TypeId type) const {
  const ir::Type pointer = module_.types[type];
  if (!pointer.is_pointer() || pointer.space == Space::kHandle) return false;
  if (buffer_.is_for_kernels()) return true;
  const auto stage_of = &ir::EntryPoint::stage;
  return std::ranges::count(module_.entry_points, Stage::kCompute, stage_of) != 0 &&
         (pointer.space == Space::kWorkgroup ||
          (pointer.space == Space::kStorage && pointer.access != ir::Access::kRead));
}

Place Places::Unknown() const {
  const Value zero = module_.U32(0);
  return {zero, module_.U32(layout::kUnknownSize), zero, zero};
}

Place Places::Whole(Name name, Value size, Value shadow) {
  const bool is_named = name && !module_.names.IsOwn(name);
  return {
      module_.U32(0), size, shadow,
      buffer_.AddName(is_named ? Concat('\'', module_.names[name], '\'') : "an unnamed object")};
}

Value Places::InRegion(Builder& builder, Value words) const {
  const ir::Formula f(builder);
  const Value region = state_.Region(builder);
  const Value tagged =
      f(kAdd, {words, builder.U32(Place::kWorkgroupTag + layout::kWorkgroupWords)});
  return f(kSelect, {f(kEq, {region, builder.U32(0)}), region, f(kAdd, {region, tagged})});
}

Value Places::SizeOf(Builder& builder, GlobalId buffer) const {
  const ir::Formula f(builder);
  const TypeId type = module_.types.Pointee(module_[buffer].type);
  const Value fixed = builder.U32(module_.types[type].size);
  const bool is_struct = module_.types[type].is_struct();
  const uint32_t last = module_.types[type].count - 1;
  const ir::Type array = module_.types[is_struct ? module_.types.ElementOf(type, last) : type];
  if (!array.is_runtime_array()) return fixed;
  const Value length =
      builder.Emit(kArrayLength, {is_struct ? builder.AccessElement(buffer, last) : buffer});
  // The size of the type counts one element already, so this is a little too much.
  return Advance(builder, fixed, length, module_.types.Stride(array.element));
}

void Places::BeginFunction(Builder& builder) {
  places_.Clear();
  companions_.Clear();
  ir::Function& function = builder.function();
  for (const InstId parameter : std::vector(function.parameters)) {
    if (!IsTracked(function[parameter].type)) continue;
    const Value packed = function.AddParameter(packed_, module_.names.Intern("place"));
    places_[parameter] = Place::Unpack(builder, packed);
  }
}

void Places::BeginEntryPoint(Builder& builder, const ir::EntryPoint& entry,
                             std::span<const GlobalId> globals) {
  places_.Clear();
  companions_.Clear();
  if (entry.stage != Stage::kCompute) return;
  const ir::Formula f(builder);
  const ir::Function& function = builder.function();
  state_.BeginEntryPoint(builder);
  for (const GlobalId id : globals) {
    const Value shadow = buffer_shadows_.Get(id);
    if (shadow) builder.Store(shadow, state_.AllocateBuffer(builder, SizeOf(builder, id)));
  }
  Value words = region_words_;
  SmallVector<std::pair<InstId, Value>> locals;
  for (uint32_t index = 0; index < function.parameters.size(); ++index) {
    const InstId parameter = function.parameters[index];
    const ir::Type type = builder.TypeInfo(parameter);
    if (!type.is_pointer()) continue;
    const Value size = buffer_.Read(builder, layout::kSizes + index);
    const bool is_written = type.space == Space::kStorage && type.access != ir::Access::kRead;
    places_[parameter] = Whole(function.name_of(parameter), size,
                               is_written ? state_.AllocateBuffer(builder, size) : builder.U32(0));
    if (type.space != Space::kWorkgroup) continue;
    locals.push_back({parameter, words});
    words = f(kAdd, {words, state_.WordsFor(builder, size)});
  }
  state_.AllocateRegion(builder, words);
  for (const auto& [parameter, offset] : locals) SetShadow(parameter, InRegion(builder, offset));
}

Place Places::OfGlobal(Builder& builder, GlobalId id) {
  const ir::Global& global = module_[id];
  const uint32_t size = module_.types.Stride(module_.types.Pointee(global.type));
  if (RoleOf(module_, id) || size == 0) return Unknown();
  Value shadow = builder.U32(0);
  if (const Value offset = region_offsets_.Get(id)) shadow = InRegion(builder, offset);
  if (const Value variable = buffer_shadows_.Get(id)) shadow = builder.Load(variable);
  return Whole(global.name, builder.U32(size), shadow);
}

Place Places::Of(Builder& builder, Value pointer) {
  if (pointer.inst()) {
    const Place place = places_.Get(pointer.inst());
    return place.size ? place : Unknown();
  }
  const Value zero = builder.U32(0);
  if (const std::optional<ir::ConstantAddress> address = AddressIn(module_, pointer)) {
    Place place = OfGlobal(builder, address->global);
    place.offset = module_.Integer(ir::kU32, address->offset);
    return place;
  }
  return module_.IsZero(pointer) ? Place{zero, zero, zero, buffer_.AddName("a null pointer")}
                                 : Unknown();
}

void Places::Follow(Builder& builder, InstId inst, const Uses& uses) {
  ir::Function& function = builder.function();
  const ValueList operands = function.operands(inst);
  const auto pack = [&](Value pointer) { return Of(builder, pointer).Pack(builder); };
  const auto store_if = [&](Value companion, Value pointer) {
    if (companion) builder.Store(companion, pack(pointer));
  };
  switch (function.op(inst)) {
    case kVar:
      if (IsTracked(builder.TypeInfo(inst).element) && uses.IsOnlyDereferenced(inst)) {
        const Value initial = operands.empty() ? Unknown().Pack(builder) : pack(operands[0]);
        companions_[inst] = builder.Named("place", builder.Var(packed_, initial));
      }
      break;
    case kStore:
      return store_if(CompanionOfVar(function, operands[0]), operands[1]);
    case kYield:
      return store_if(companions_.Get(function[function.parent(inst)].owner), operands[0]);
    case kReturn:
      if (IsTracked(function.result_type)) store_if(returned_, operands[0]);
      return;
    case kCall: {
      ValueList extended = operands;
      for (size_t index = 1; index < operands.size(); ++index) {
        if (IsTracked(builder.TypeOf(operands[index]))) extended.push_back(pack(operands[index]));
      }
      function.Rewrite(inst, kCall, extended);
      break;
    }
    default:
      break;
  }
  if (IsTracked(function[inst].type)) {
    const Place place = Derive(builder, inst);
    places_[inst] = place;
  }
}

Value Places::CompanionOfVar(const ir::Function& function, Value pointer) const {
  return function.Is(pointer, kVar) ? companions_.Get(pointer.inst()) : Value();
}

Place Places::Derive(Builder& builder, InstId inst) {
  const ir::Formula f(builder);
  const ir::Function& function = builder.function();
  const ValueList operands = function.operands(inst);
  const TypeId pointee = builder.TypeInfo(inst).element;
  const auto load_after = [&](Value variable) {
    builder.MoveAfter(inst);
    return Place::Unpack(builder, builder.Load(variable));
  };
  switch (function.op(inst)) {
    case kVar:
      return Whole(function.name_of(inst), builder.U32(module_.types.Stride(pointee)),
                   builder.U32(0));
    case kLet:
    case kPointerCast:
      return Of(builder, operands[0]);
    case kAccess:
    case kOffset: {
      Place place = Of(builder, operands[0]);
      const TypeId whole = builder.TypeInfo(operands[0]).element;
      if (function.op(inst) == kAccess && module_.types[whole].is_struct()) {
        const auto member = static_cast<uint32_t>(module_.IntegerOf(operands[1]).value());
        place.offset = f(kAdd, {place.offset, builder.U32(module_.types.OffsetOf(whole, member))});
      } else {
        place.offset = Advance(builder, place.offset, operands[1], module_.types.Stride(pointee));
      }
      return place;
    }
    case kSelect: {
      const auto pack = [&](Value pointer) { return Of(builder, pointer).Pack(builder); };
      return Place::Unpack(builder,
                           f(kSelect, {operands[0], pack(operands[1]), pack(operands[2])}));
    }
    case kIf:
      companions_[inst] = builder.Named("place", builder.Var(packed_, Unknown().Pack(builder)));
      return load_after(companions_[inst]);
    case kCall:
      return load_after(returned_);
    case kLoad: {
      const Value companion = CompanionOfVar(function, operands[0]);
      return companion ? Place::Unpack(builder, builder.Load(companion)) : Unknown();
    }
    default:
      return Unknown();
  }
}

}  // namespace refract::passes::debug
