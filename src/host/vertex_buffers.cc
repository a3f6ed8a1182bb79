#include "host/vertex_buffers.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "base/ascii.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "host/errors.h"
#include "host/text.h"
#include "passes/shader/vertex_formats.h"

namespace refract::host {
namespace {

using runtime::VertexInput;
using Packing = VertexInput::Packing;

// These are WebGPU's rules.
constexpr uint32_t kStrideAlignment = 4;
constexpr uint32_t kMaxStride = 2048;

bool IsNumber(std::string_view text) { return !text.empty() && std::ranges::all_of(text, IsDigit); }

VertexInput InputInFormat(std::string_view name) {
  using enum passes::VertexFormat::Encoding;
  using enum ScalarType;
  const passes::VertexFormat* format = passes::FindVertexFormat(name);
  if (format == nullptr) {
    throw UsageError(
        Concat("unknown vertex format '", name, "'; use WebGPU's names, such as unorm8x4"));
  }
  const auto by_width = [&](ScalarType of_8, ScalarType of_16, ScalarType wider) {
    return format->bits == 8 ? of_8 : format->bits == 16 ? of_16 : wider;
  };
  VertexInput input = {.scalar = by_width(kU8, kU16, kU32),
                       .lanes = format->lanes,
                       .normalized = format->encoding == kUnorm || format->encoding == kSnorm};
  if (format->encoding == kSint || format->encoding == kSnorm)
    input.scalar = by_width(kI8, kI16, kI32);
  if (format->encoding == kFloat) input.scalar = format->bits == 16 ? kF16 : kF32;
  if (format->is_bgra) input.packing = Packing::kBgra;
  if (format->bits == 10) input.packing = Packing::k1010102;
  return input;
}

VertexInput InputOfType(const DataType& type) {
  return {.scalar = type.scalar, .lanes = type.kind == DataType::Kind::kVector ? type.count : 1};
}

ScalarInfo::Kind KindSeenIn(const VertexInput& input) {
  return input.normalized ? ScalarInfo::Kind::kFloat : InfoOf(input.scalar).kind;
}

// Returns null for a location that the stage does not read, since WebGPU allows such an attribute.
const StageVariable* FindInput(const EntryPoint& vertex, const std::string& name) {
  std::string names;
  for (const StageVariable& input : vertex.inputs) {
    if (IsNumber(name) ? input.location == ParseCount(name) : input.name == name) return &input;
    Append(names, names.empty() ? "; there are: " : ", ", input.name);
  }
  if (IsNumber(name)) return nullptr;
  throw UsageError(Concat('\'', vertex.name, "' has no input called '", name, '\'', names));
}

// Adds the type of the values that a list gives for the attribute, and returns its index.
uint32_t AddStoredType(std::vector<DataType>& types, const VertexInput& input) {
  const uint32_t lanes = input.packing == Packing::k1010102 ? 1 : input.lanes;
  types.push_back({.kind = DataType::Kind::kScalar,
                   .scalar = input.packing == Packing::k1010102 ? ScalarType::kU32 : input.scalar,
                   .size = input.size() / lanes});
  const auto lane = static_cast<uint32_t>(types.size() - 1);
  return lanes == 1 ? lane : AddArrayType(types, lane, lanes);
}

VertexInput InputFor(const AttributeBuffer::Attribute& attribute, const DataType* type) {
  if (attribute.format.empty()) {
    if (type != nullptr) return InputOfType(*type);
    throw UsageError(
        Concat("the shader has no location ", attribute.input, ", so give its format"));
  }
  const VertexInput input = InputInFormat(attribute.format);
  if (type == nullptr || KindSeenIn(input) == InfoOf(type->scalar).kind) return input;
  throw UsageError(Concat("the input '", attribute.input, "' holds ", InfoOf(type->scalar).name,
                          ", so it cannot have the format ", attribute.format));
}

// A list gives the buffer's values as if it were an array of structs with a member for each
// attribute. `fed` gathers the locations that have an attribute.
VertexFeed FeedOf(const AttributeBuffer& buffer, const Reflection& reflection,
                  std::set<uint32_t>& fed) {
  std::vector<DataType> types;
  DataType record = {.kind = DataType::Kind::kStruct};
  std::vector<VertexInput> inputs;
  uint32_t end = 0;
  for (const AttributeBuffer::Attribute& attribute : buffer.attributes) {
    const StageVariable* variable = FindInput(reflection.entry_points.front(), attribute.input);
    VertexInput input = InputFor(attribute, variable ? &reflection.types[variable->type] : nullptr);
    input.location = variable ? variable->location : ParseCount(attribute.input);
    if (!fed.insert(input.location).second) {
      throw UsageError(Concat("the input '", attribute.input, "' already has an attribute"));
    }
    const uint32_t alignment = std::min(std::bit_ceil(input.size()), kStrideAlignment);
    const uint32_t offset = attribute.offset.value_or(RoundUp(end, alignment));
    if (offset % alignment != 0) {
      throw UsageError(
          Concat("the offset of '", attribute.input, "' must be a multiple of ", alignment));
    }
    end = offset + input.size();
    record.size = std::max(record.size, RoundUp(end, kStrideAlignment));
    record.members.push_back(
        {variable ? variable->name : attribute.input, AddStoredType(types, input), offset});
    input.values.offset = offset;
    input.per_instance = buffer.per_instance;
    if (variable != nullptr) inputs.push_back(input);
  }
  const uint32_t stride = buffer.stride.value_or(record.size);
  if (record.size > (stride == 0 ? kMaxStride : std::min(stride, kMaxStride))) {
    throw UsageError(
        Concat("its attributes take ", record.size, " bytes, which is more than ",
               stride == 0 || stride > kMaxStride ? "a vertex can have" : "its stride"));
  }
  for (VertexInput& input : inputs) input.stride = stride;
  record.size = std::max(record.size, stride);
  types.push_back(std::move(record));
  const uint32_t array = AddArrayType(types, types.size() - 1, /*count=*/0);
  return {buffer.name, "", Layout(std::move(types), array), std::move(inputs)};
}

VertexFeed FeedOf(const StageVariable& variable, const Reflection& reflection) {
  VertexInput input = InputOfType(reflection.types[variable.type]);
  input.location = variable.location;
  input.stride = reflection.types[variable.type].size;
  std::vector<DataType> types = reflection.types;
  const uint32_t array = AddArrayType(types, variable.type, /*count=*/0);
  return {variable.name,
          Concat("location:", variable.location),
          Layout(std::move(types), array),
          {input}};
}

uint32_t ParseBytes(std::string_view text, std::string_view what) {
  const uint32_t bytes = ParseCount(text);
  if (bytes > kMaxStride) throw UsageError(Concat(what, " cannot be more than ", kMaxStride));
  return bytes;
}

}  // namespace

AttributeBuffer ParseAttributeBuffer(std::string_view text) {
  const Assignment assignment = ParseAssignment(text);
  AttributeBuffer buffer = {.name = assignment.name};
  if (!std::ranges::all_of(buffer.name, [](char c) { return IsWordCharacter(c) || !IsAscii(c); })) {
    throw UsageError("a vertex buffer's name is made of letters, digits and '_'");
  }
  for (std::string_view rest = assignment.value; !rest.empty();) {
    std::string_view item = Trim(TakeUntil(rest, ','));
    if (item == "instance") {
      buffer.per_instance = true;
    } else if (IsNumber(item) && !buffer.stride && buffer.attributes.empty()) {
      buffer.stride = ParseBytes(item, "a stride");
      if (*buffer.stride % kStrideAlignment != 0)
        throw UsageError(Concat("a stride must be a multiple of ", kStrideAlignment));
    } else {
      AttributeBuffer::Attribute& attribute = buffer.attributes.emplace_back();
      attribute.input = TakeUntil(item, ':');
      attribute.format = TakeUntil(item, ':');
      if (!attribute.format.empty()) InputInFormat(attribute.format);
      if (!item.empty()) attribute.offset = ParseBytes(item, "an offset");
    }
  }
  if (buffer.attributes.empty()) throw UsageError("it needs an attribute: INPUT[:FORMAT[:OFFSET]]");
  return buffer;
}

std::vector<VertexFeed> ListVertexFeeds(const Reflection& vertex,
                                        std::span<const AttributeBuffer> buffers) {
  std::vector<VertexFeed> feeds;
  std::set<uint32_t> fed;
  for (const AttributeBuffer& buffer : buffers) {
    try {
      feeds.push_back(FeedOf(buffer, vertex, fed));
    } catch (const UsageError& error) {
      throw UsageError(Concat("attributes '", buffer.name, "': ", error.what()));
    }
  }
  for (const StageVariable& input : vertex.entry_points.front().inputs) {
    if (!fed.contains(input.location)) feeds.push_back(FeedOf(input, vertex));
  }
  return feeds;
}

}  // namespace refract::host
