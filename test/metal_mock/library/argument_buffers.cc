// The layout of argument buffers, and Metal's rules for what a function reaches through one. The
// mock reads an argument buffer when the command is encoded.

#include <algorithm>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "metal_mock/library/functions.h"

namespace metal_mock {
namespace {

using runtime::metal_cpu::TextEditor;

constexpr UInteger kHandleSize = 8;
constexpr mtl::ResourceUsage kNoUsage{0};

// Returns the position of the brace that opens the parameter's struct, if that has an [[id]].
std::optional<size_t> FindArgumentBuffer(const TextEditor& text, const Parameter& parameter) {
  for (size_t open = 2; open < text.size(); ++open) {
    const bool is_definition = text[open - 2] == "struct" && text[open] == "{";
    if (!is_definition || !parameter.type.contains(text[open - 1])) continue;
    for (size_t at = open, end = text.FindCloser(open); at < end; ++at) {
      if (text.OpensAttributes(at) && text[at + 2] == "id") return open;
    }
  }
  return std::nullopt;
}

UInteger NumberAt(const TextEditor& text, size_t at) { return std::stoull(std::string(text[at])); }

// The usage that a host must declare for what it puts in the member.
mtl::ResourceUsage UsageOf(const Parameter& member) {
  using enum mtl::ResourceUsage;
  const auto has = [&](const char* word) { return member.type.contains(word); };
  if (member.table == "buffer") return has("device") && !has("const") ? kRead | kWrite : kRead;
  return has("write") ? kWrite : has("read_write") ? kRead | kWrite : kRead;
}

}  // namespace

std::vector<Parameter> MembersOf(const TextEditor& text, const Parameter& parameter) {
  const std::optional<size_t> open = FindArgumentBuffer(text, parameter);
  if (!open) return {};
  std::vector<Parameter> members;
  UInteger offset = 0;
  UInteger next_id = 0;
  for (size_t at = *open + 1; at < text.size() && text[at] != "}"; ++at) {
    Parameter member = {.index = parameter.index, .offset = offset};
    for (; at < text.size() && text[at + 1] != "[" && text[at + 1] != ";"; ++at) {
      member.type.emplace(text[at]);
    }
    const bool is_array = member.type.contains("array") && text[at - 1] == ">";
    const UInteger elements = is_array ? NumberAt(text, at - 2) : 1;
    member.name = text[at++];
    const auto has = [&](const char* word) { return member.type.contains(word); };
    member.table = has("*") ? "buffer" : has("sampler") ? "sampler" : has("<") ? "texture" : "";
    const bool has_id = text.OpensAttributes(at);
    const bool is_gap = member.table.empty() && has("uint2") && text[at] == "[" && !has_id;
    Require(is_gap || (has_id && !member.table.empty()), "the mock lacks members like '",
            member.name, "' in argument buffers");
    if (has_id && NumberAt(text, at + 4) < next_id) {
      throw runtime::DriverError(Concat("the id of '", member.name, "' does not increase"));
    }
    const UInteger count = is_gap ? NumberAt(text, at + 1) : elements;
    offset += count * kHandleSize;
    next_id = (has_id ? NumberAt(text, at + 4) : next_id) + count;
    at = text.FindCloser(at) + 1;
    for (; has_id && *member.offset < offset; *member.offset += kHandleSize)
      members.push_back(member);
  }
  return members;
}

void ArgumentTables::UseResource(const Shared<Resource>& resource, mtl::ResourceUsage usage) {
  Require(usage != kNoUsage, "the usage is empty");
  const auto texture = std::dynamic_pointer_cast<Texture>(resource);
  Require(texture == nullptr || usage == mtl::ResourceUsage::kRead ||
              texture->Allows(mtl::TextureUsage::kShaderWrite),
          "a texture that is written needs the usage ShaderWrite");
  uses_.push_back({resource, usage});
}

std::vector<std::weak_ptr<Resource>> ArgumentTables::UsedResources() const {
  std::vector<std::weak_ptr<Resource>> resources(uses_.size());
  std::ranges::transform(uses_, resources.begin(), &Use::resource);
  return resources;
}

uint64_t ArgumentTables::ReadHandle(const Parameter& member) const {
  const Bound& bound = Find("buffer", member.index);
  std::span<const std::byte> bytes;
  if (const auto* at = std::get_if<BufferAt>(&bound); at == nullptr) {
    bytes = std::get<runtime::Bytes>(bound);
  } else if (at->buffer != nullptr) {
    bytes = at->buffer->Range(at->offset, at->buffer->length - at->offset);
  }
  Require(*member.offset + kHandleSize <= bytes.size(), "the argument buffer ends before '",
          member.name, '\'');
  uint64_t handle = 0;
  std::memcpy(&handle, &bytes[*member.offset], sizeof handle);
  return handle;
}

ArgumentTables::Bound ArgumentTables::FollowHandle(const Parameter& member, uint64_t handle) const {
  if (member.table == "sampler") {
    Shared<SamplerState> sampler = FindSampler(handle);
    Require(sampler != nullptr, '\'', member.name, "' is not the ID of a sampler");
    return sampler;
  }
  std::optional<Bound> found;
  mtl::ResourceUsage declared = kNoUsage;
  for (const auto& [resource, usage] : uses_) {
    const auto buffer = std::dynamic_pointer_cast<Buffer>(resource.lock());
    const auto texture = std::dynamic_pointer_cast<Texture>(resource.lock());
    if (member.table == "buffer" && buffer && handle - buffer->address() < buffer->length) {
      found = BufferAt{buffer, handle - buffer->address()};
    } else if (member.table == "texture" && texture && handle == texture->id) {
      found = texture;
    } else {
      continue;
    }
    declared = declared | usage;
  }
  Require(found.has_value(), '\'', member.name, "' is no ", member.table,
          " that useResource has made resident for this stage");
  Require((declared | UsageOf(member)) == declared, '\'', member.name,
          "' needs more usage than useResource has declared");
  return *found;
}

}  // namespace metal_mock
