// Metal's rules for what is bound to a function's slots.

#include <algorithm>
#include <string_view>
#include <utility>

#include "metal_mock/library/functions.h"

namespace metal_mock {
namespace {

// The strictest of any Mac.
constexpr UInteger kConstantAlignment = 256;
constexpr UInteger kDeviceAlignment = 16;

std::string_view SuffixOf(mtl::TextureType type) {
  using enum mtl::TextureType;
  switch (type) {
    case k1D:
      return "1d";
    case k1DArray:
      return "1d_array";
    case k2D:
      return "2d";
    case k2DArray:
      return "2d_array";
    case k2DMultisample:
      return "2d_ms";
    case kCube:
      return "cube";
    case kCubeArray:
      return "cube_array";
    case k3D:
      return "3d";
    case kTextureBuffer:
      break;
  }
  return "_buffer";
}

bool HasComponentOf(const Parameter& parameter, const Texture& texture) {
  const auto has = [&](const char* word) { return parameter.type.contains(word); };
  switch (texture.description().format->component()) {
    case refract::ScalarType::kU32:
      return has("uint") || has("ushort");
    case refract::ScalarType::kI32:
      return has("int") || has("short");
    default:
      return has("float") || has("half");
  }
}

}  // namespace

void ArgumentTables::Set(const char* table, UInteger index, UInteger slots, Bound value) {
  Require(index < slots, "there is no ", table, " slot ", index);
  bound_.insert_or_assign({table, index}, std::move(value));
}

void ArgumentTables::SetBuffer(Shared<Buffer> buffer, UInteger offset, UInteger index) {
  Require(buffer == nullptr ? offset == 0 : offset < buffer->length, "the offset is past the end");
  Set("buffer", index, 31, BufferAt{std::move(buffer), offset});
}

void ArgumentTables::SetBytes(const void* bytes, UInteger length, UInteger index) {
  Require(bytes != nullptr && length > 0 && length <= 4096, "it takes 1 to 4096 bytes, not ",
          length);
  const auto* first = static_cast<const std::byte*>(bytes);
  Set("buffer", index, 31, runtime::Bytes(first, first + length));
}

void ArgumentTables::SetTexture(Shared<Texture> texture, UInteger index) {
  Set("texture", index, 128, std::move(texture));
}

void ArgumentTables::SetSampler(Shared<SamplerState> sampler, UInteger index) {
  Set("sampler", index, 16, std::move(sampler));
}

void ArgumentTables::SetThreadgroupMemory(UInteger length, UInteger index) {
  Require(length > 0 && length % 16 == 0, "the length must be a multiple of 16, not ", length);
  Set("threadgroup", index, 31, runtime::WorkgroupMemory{length});
}

const ArgumentTables::Bound& ArgumentTables::Find(const std::string& table, UInteger index) const {
  const auto found = bound_.find({table, index});
  Require(found != bound_.end(), "nothing is bound to [[", table, '(', index, ")]]");
  return found->second;
}

ArgumentTables::Bound ArgumentTables::Fetch(const Parameter& parameter) const {
  return parameter.offset ? FollowHandle(parameter, ReadHandle(parameter))
                          : Find(parameter.table, parameter.index);
}

void ArgumentTables::CheckTexture(const Function& function, const Parameter& parameter,
                                  const Texture& texture) const {
  const auto has = [&](const std::string& word) { return parameter.type.contains(word); };
  const std::string_view suffix = SuffixOf(texture.type);
  Require(has(Concat("texture", suffix)) ||
              (has(Concat("depth", suffix)) && texture.description().format->is_depth()),
          '\'', parameter.name, "' is given a texture of another type");
  // An OpenCL C image that is read as several types is bound once for each, and only one is used.
  // Metal does not check the texel type of a parameter that the function never uses.
  const auto reads_it_rightly = [&](const Parameter& other) {
    return other.table == "texture" && HasComponentOf(other, texture) &&
           std::get<Shared<Texture>>(Fetch(other)).get() == &texture;
  };
  Require(!parameter.is_used || HasComponentOf(parameter, texture) ||
              std::ranges::any_of(function.parameters, reads_it_rightly),
          '\'', parameter.name, "' is given a format with another kind of number");
  Require(has("write") || texture.Allows(mtl::TextureUsage::kShaderRead), '\'', parameter.name,
          "' needs the usage ShaderRead");
  Require(!(has("write") || has("read_write")) || texture.Allows(mtl::TextureUsage::kShaderWrite),
          '\'', parameter.name, "' needs the usage ShaderWrite");
  Require(!has("read_write") || IsReadWriteFormat(texture.format), '\'', parameter.name,
          "' is given a format that cannot be both read and written");
}

std::vector<runtime::Argument> ArgumentTables::ArgumentsFor(const Function& function) const {
  std::vector<runtime::Argument> arguments;
  for (const Parameter& parameter : function.parameters) {
    const Bound bound = Fetch(parameter);
    if (const auto* at = std::get_if<BufferAt>(&bound)) {
      const UInteger alignment =
          parameter.type.contains("constant") ? kConstantAlignment : kDeviceAlignment;
      Require(at->offset % alignment == 0, '\'', parameter.name,
              "' needs an offset that is a multiple of ", alignment);
      arguments.emplace_back(at->buffer == nullptr
                                 ? runtime::BufferRange{}
                                 : runtime::BufferRange{at->buffer->memory.get(), at->offset,
                                                        at->buffer->length - at->offset});
    } else if (const auto* texture = std::get_if<Shared<Texture>>(&bound)) {
      CheckTexture(function, parameter, **texture);
      arguments.emplace_back((*texture)->texels.get());
    } else if (const auto* state = std::get_if<Shared<SamplerState>>(&bound)) {
      arguments.emplace_back((*state)->sampler);
    } else if (const auto* bytes = std::get_if<runtime::Bytes>(&bound)) {
      arguments.emplace_back(*bytes);
    } else {
      arguments.emplace_back(std::get<runtime::WorkgroupMemory>(bound));
    }
  }
  return arguments;
}

const ArgumentTables::BufferAt& ArgumentTables::VertexBuffer(UInteger index) const {
  const auto* at = std::get_if<BufferAt>(&Find("buffer", index));
  Require(at != nullptr && at->buffer != nullptr, "the vertex buffer ", index, " is not a buffer");
  Require(at->offset % 4 == 0, "a vertex buffer's offset must be a multiple of 4");
  return *at;
}

std::vector<Shared<Buffer>> ArgumentTables::Buffers() const {
  std::vector<Shared<Buffer>> buffers;
  for (const auto& [slot, bound] : bound_) {
    const auto* at = std::get_if<BufferAt>(&bound);
    if (at != nullptr && at->buffer != nullptr) buffers.push_back(at->buffer);
  }
  return buffers;
}

}  // namespace metal_mock
