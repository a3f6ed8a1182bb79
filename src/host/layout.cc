#include "host/layout.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::host {
namespace {

using Kind = DataType::Kind;

constexpr size_t kUncounted = SIZE_MAX;

const DataType::Member& MemberNamed(const DataType& type, std::string_view name) {
  std::string names;
  for (const DataType::Member& member : type.members) {
    if (member.name == name) return member;
    Append(names, names.empty() ? "; there are: " : ", ", member.name);
  }
  if (type.kind == Kind::kArray) names = "; choose an element first, as in [0]";
  throw UsageError(Concat("no member is called '", name, '\'', names));
}

}  // namespace

Layout::Layout(std::vector<DataType> types, uint32_t root)
    : types_(std::move(types)), root_(root), scalar_counts_(types_.size(), kUncounted) {
  CountScalars(root);
  const DataType* last = &types_[root];
  while (last->kind == Kind::kStruct && !last->members.empty()) {
    array_offset_ += last->members.back().offset;
    last = &types_[last->members.back().type];
  }
  if (last->kind == Kind::kArray && last->count == 0) {
    stride_ = std::max(last->stride, 1U);
    element_scalars_ = std::max<size_t>(scalar_counts_[last->element], 1);
  }
}

size_t Layout::CountScalars(uint32_t type) {
  if (scalar_counts_[type] != kUncounted) return scalar_counts_[type];
  const DataType& data = types_[type];
  size_t count = 0;
  if (data.kind == Kind::kScalar) {
    count = 1;
  } else if (data.kind == Kind::kOpaque) {
    count = data.size;
  } else if (data.kind == Kind::kStruct) {
    for (const DataType::Member& member : data.members) count += CountScalars(member.type);
  } else {
    count = data.count * CountScalars(data.element);
  }
  return scalar_counts_[type] = count;
}

bool Layout::HoldsOnlyBytes() const {
  const DataType* type = &types_[root_];
  while (type->kind == Kind::kArray || type->kind == Kind::kVector) type = &types_[type->element];
  return type->kind == Kind::kOpaque || (type->kind == Kind::kScalar && type->size == 1);
}

size_t Layout::SizeWithElements(size_t count) const {
  return is_runtime_sized() ? array_offset_ + (count * stride_) : types_[root_].size;
}

size_t Layout::SizeWithScalars(size_t count) const {
  const size_t fixed = scalar_counts_[root_];
  if (!is_runtime_sized()) {
    if (count == fixed) return MinimumSize();
    throw UsageError(Concat("its type holds ", fixed, " values, but the list has ", count));
  }
  if (count > fixed && (count - fixed) % element_scalars_ == 0) {
    return SizeWithElements((count - fixed) / element_scalars_);
  }
  throw UsageError(Concat("its type holds ", fixed == 0 ? "" : Concat(fixed, " values, then "),
                          "one or more elements of ", element_scalars_,
                          " values each, but the list has ", count));
}

size_t Layout::ScalarsIn(size_t size) const {
  const size_t elements = is_runtime_sized() ? (size - array_offset_) / stride_ : 0;
  return scalar_counts_[root_] + (elements * element_scalars_);
}

Layout::Place Layout::Locate(size_t position, std::string* path) const {
  size_t offset = 0;
  const DataType* data = &types_[root_];
  while (data->kind != Kind::kScalar) {
    if (data->kind == Kind::kOpaque || (data->kind == Kind::kStruct && data->members.empty())) {
      if (path != nullptr && data->size > 1) Append(*path, " byte ", position);
      return {offset + position, ScalarType::kU8};
    }
    if (data->kind == Kind::kStruct) {
      auto member = data->members.begin();
      for (; member + 1 != data->members.end() && position >= scalar_counts_[member->type];
           ++member) {
        position -= scalar_counts_[member->type];
      }
      if (path != nullptr) Append(*path, '.', member->name);
      offset += member->offset;
      data = &types_[member->type];
    } else {
      const size_t per_element = std::max<size_t>(scalar_counts_[data->element], 1);
      if (path != nullptr) Append(*path, '[', position / per_element, ']');
      offset += position / per_element * std::max(data->stride, 1U);
      position %= per_element;
      data = &types_[data->element];
    }
  }
  return {offset, data->scalar};
}

Scalar Layout::Load(std::span<const std::byte> bytes, size_t position) const {
  const Place place = Locate(position);
  return Scalar::Load(place.type, bytes.subspan(place.offset));
}

Layout::Part Layout::Find(std::string_view path) const {
  uint32_t type = root_;
  size_t offset = 0;
  while (!path.empty()) {
    const DataType& data = types_[type];
    if (Consume(path, ".")) {
      const std::string_view name = path.substr(0, path.find_first_of(".["));
      path.remove_prefix(name.size());
      const DataType::Member& member = MemberNamed(data, name);
      offset += member.offset;
      type = member.type;
      continue;
    }
    if (!Consume(path, "[") || path.find(']') == std::string_view::npos) {
      throw UsageError("a part of an argument is named by .MEMBER and [INDEX]");
    }
    const size_t index = ParseCount(TakeUntil(path, ']'));
    const bool has_elements =
        data.kind != Kind::kScalar && data.kind != Kind::kStruct && data.kind != Kind::kOpaque;
    if (!has_elements || (data.count != 0 && index >= data.count)) {
      throw UsageError(Concat("there is no element ", index));
    }
    offset += index * data.stride;
    type = data.element;
  }
  return {Layout(types_, type), offset};
}

uint32_t AddArrayType(std::vector<DataType>& types, uint32_t element, uint32_t count) {
  const uint32_t stride = types[element].size;
  types.push_back({.kind = Kind::kArray,
                   .size = stride * std::max(count, 1U),
                   .element = element,
                   .count = count,
                   .stride = stride});
  return types.size() - 1;
}

}  // namespace refract::host
