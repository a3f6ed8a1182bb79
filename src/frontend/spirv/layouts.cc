#include "frontend/spirv/layouts.h"

#include <algorithm>
#include <numeric>

#include "base/numbers.h"
#include "base/sort.h"
#include "frontend/spirv/context.h"

namespace refract::spirv_reader {

const Layout& Layouts::Of(const Instruction& type, Rules rules) {
  if (type.op == spv::OpTypeStruct) rules = {.packs_vectors = rules.packs_vectors};
  const std::pair key = {type.result, rules};
  if (const auto found = of_types_.find(key); found != of_types_.end()) return found->second;
  constexpr uint64_t kStepsForEach = 16;  // A layout takes more memory than most steps do.
  context_.Spend(kStepsForEach + type.size(), type);

  Layout layout;
  if (type.op == spv::OpTypeStruct) {
    layout = OfStruct(type, rules.packs_vectors);
  } else if (type.op == spv::OpTypeArray || type.op == spv::OpTypeRuntimeArray) {
    layout = OfArray(type, rules);
  } else if (type.op == spv::OpTypeMatrix) {
    layout = OfMatrix(type, rules);
  } else {
    const TypeId lanes = context_.types.ValueType(type);
    if (context_.module.types[lanes].of_bools()) type.Reject("a buffer cannot hold a bool");
    return OfLanes(lanes, rules.packs_vectors);
  }
  return of_types_[key] = std::move(layout);
}

const Layout& Layouts::OfLanes(TypeId type, bool is_packed) {
  const ir::Type info = context_.module.types[type];
  Layout& layout = of_lanes_[{type, is_packed}];
  if (layout.stored) return layout;
  if (!is_packed || info.is_scalar()) return layout = {.stored = type, .is_plain = true};
  return layout = {.stored = context_.module.types.Array(info.element, info.count),
                   .parts = {&OfLanes(info.element, false)}};
}

bool Layouts::Fits(const Layout& layout, uint64_t offset, uint64_t room) const {
  const ir::Type type = context_.module.types[layout.stored];
  return offset % type.alignment == 0 && type.size <= room;
}

Layout Layouts::Repeat(const Layout& element, uint32_t count, Word stride,
                       const Instruction& type) {
  ir::Types& types = context_.module.types;
  if (element.is_unsized) type.Reject("its elements have no size");
  if (!Fits(element, stride, stride)) {
    type.Unsupported("a stride of ", stride, " for elements of ", types[element.stored].size,
                     " bytes");
  }
  RequireTypeFits(uint64_t{std::max(count, 1U)} * stride, type);
  const bool is_padded = stride != types.Stride(element.stored);
  TypeId stored = element.stored;
  if (is_padded) {
    TypeId& padded = padded_types_[{element.stored, stride}];
    if (!padded) {
      padded = types.DeclareStruct(context_.NameFor(Concat("Stride", stride)));
      types.DefineStruct(padded, {{context_.NameFor("value"), element.stored}}, stride,
                         types[element.stored].alignment);
    }
    stored = padded;
  }
  return {.stored = types.Array(stored, count),
          .is_plain = element.is_plain && !is_padded,
          .is_unsized = count == 0,
          .is_padded = is_padded,
          .parts = {&element}};
}

Layout Layouts::OfArray(const Instruction& type, Rules rules) {
  const std::optional<Word> stride = context_.annotations.Of(type.result).array_stride;
  if (!stride) type.Reject("an array in a buffer needs an ArrayStride");
  const Instruction& element_type = context_.types.PartOf(type);
  const Layout* element = &Of(element_type, rules);
  if (!Fits(*element, *stride, *stride)) element = &Of(element_type, rules.Packed());
  const uint32_t count = type.op == spv::OpTypeArray ? context_.types.LengthOf(type) : 0;
  return Repeat(*element, count, *stride, type);
}

Layout Layouts::OfMatrix(const Instruction& type, Rules rules) {
  ir::Types& types = context_.module.types;
  const Word stride = rules.matrix_stride;
  if (stride == 0) type.Reject("a matrix in a buffer needs a MatrixStride");
  TypeId matrix = context_.types.ValueType(type);
  if (rules.row_major) matrix = Transposed(types, matrix);
  const Layout* vector = &OfLanes(types[matrix].element, rules.packs_vectors);
  if (!Fits(*vector, stride, stride)) vector = &OfLanes(types[matrix].element, true);

  Layout layout = Repeat(*vector, types[matrix].count, stride, type);
  if (layout.is_plain) layout.stored = matrix;
  layout.is_plain = layout.is_plain && !rules.row_major;
  layout.is_transposed = rules.row_major;
  return layout;
}

const Layout& Layouts::OfMember(const Instruction& type, uint32_t index, uint64_t room,
                                bool packs_vectors) {
  const Decorations& member = context_.annotations.OfMember(type.result, index);
  const Rules rules = {member.matrix_stride.value_or(0), member.row_major, packs_vectors};
  for (const Rules attempt : {rules, rules.Packed()}) {
    const Layout& layout = Of(context_.types.PartOf(type, index), attempt);
    if (Fits(layout, member.offset.value_or(0), room)) return layout;
  }
  type.Unsupported("a member that is misaligned, or whose padding holds the next member,");
}

Layout Layouts::OfStruct(const Instruction& type, bool packs_vectors) {
  ir::Types& types = context_.module.types;
  if (type.size() == 0) type.Unsupported("an empty struct in a buffer");
  std::vector<uint32_t> offsets;
  for (uint32_t index = 0; index < type.size(); ++index) {
    const std::optional<Word> offset = context_.annotations.OfMember(type.result, index).offset;
    if (!offset) type.Reject("a member in a buffer needs an Offset");
    offsets.push_back(*offset);
  }
  std::vector<uint32_t> order(type.size());
  std::iota(order.begin(), order.end(), 0);
  SortBy(order, [&](uint32_t index) { return std::pair(offsets[index], index); });

  Layout layout = {.is_plain = std::ranges::is_sorted(order)};
  layout.parts.resize(order.size());
  layout.positions.resize(order.size());
  std::vector<ir::Member> members;
  uint32_t alignment = 1;
  for (uint32_t position = 0; position < order.size(); ++position) {
    const uint32_t index = order[position];
    const bool is_last = position + 1 == order.size();
    const uint64_t room = is_last ? UINT64_MAX : offsets[order[position + 1]] - offsets[index];
    const Layout& part = OfMember(type, index, room, packs_vectors);
    if (part.is_unsized && (!is_last || !types[part.stored].is_array())) {
      type.Reject("only a buffer's last member can be a runtime-sized array");
    }
    layout.parts[index] = &part;
    layout.positions[index] = position;
    layout.is_plain = layout.is_plain && part.is_plain;
    layout.is_unsized = part.is_unsized;
    members.push_back({context_.types.MemberName(type, index), part.stored, offsets[index]});
    alignment = std::max(alignment, types[part.stored].alignment);
  }

  const uint64_t end = uint64_t{members.back().offset} + types[members.back().type].size;
  RequireTypeFits(end, type);
  layout.stored = types.DeclareStruct(context_.types.StructName(type), type.span);
  types.DefineStruct(layout.stored, std::move(members),
                     RoundUp(static_cast<uint32_t>(end), alignment), alignment);
  if (layout.is_plain && !layout.is_unsized) {
    layout.is_plain = context_.types.AdoptValueType(type, layout.stored);
  }
  return layout;
}

}  // namespace refract::spirv_reader
