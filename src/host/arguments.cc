#include "host/arguments.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/concat.h"
#include "base/numbers.h"
#include "host/errors.h"
#include "host/text.h"
#include "host/textures.h"

namespace refract::host {
namespace {

using Kind = Resource::Kind;

// Returns the same bytes, viewed as the parameter's type.
Contents Reinterpret(Contents contents, const Parameter& parameter) {
  if (parameter.is_texture() && contents.texture)
    return Adapt(std::move(contents), parameter.texture);
  if (!parameter.is_buffer() || contents.texture) {
    throw UsageError("both must be buffers, or both textures");
  }
  if (contents.bytes.size() < parameter.layout->MinimumSize()) {
    throw UsageError(Concat(contents.bytes.size(), " bytes are too few for its type"));
  }
  return {*parameter.layout, std::move(contents.bytes)};
}

}  // namespace

const Parameter& Arguments::ParameterNamed(std::string_view name) const {
  std::string names;
  for (const Parameter& parameter : parameters_) {
    if (parameter.name == name || parameter.alias == name) return parameter;
    Append(names, names.empty() ? "; there are: " : ", ", parameter.name);
  }
  throw UsageError(Concat("no argument is called '", name, '\'', names));
}

template <typename Make>
void Arguments::Add(std::string_view name, const Make& make) {
  const Parameter& parameter = ParameterNamed(name);
  try {
    if (given_.contains(&parameter)) throw UsageError("it is given twice");
    given_.emplace(&parameter, make(parameter));
  } catch (const UsageError& error) {
    throw UsageError(Concat("argument '", name, "': ", error.what()));
  }
}

void Arguments::Give(std::string_view name, std::string_view input) {
  const std::string_view whole = WholeName(name);
  if (whole == name) {
    Add(name, [&](const Parameter& parameter) { return Parse(parameter, input); });
    return;
  }
  try {
    GivePart(ParameterNamed(whole), name.substr(whole.size()), input);
  } catch (const UsageError& error) {
    throw UsageError(Concat("argument '", name, "': ", error.what()));
  }
}

// A parameter's own name may contain a dot, as "vertex_buffer.0" does, so the longest match wins.
std::string_view Arguments::WholeName(std::string_view name) const {
  size_t length = 0;
  for (const Parameter& parameter : parameters_) {
    for (const std::string& known : {parameter.name, parameter.alias}) {
      std::string_view rest = name;
      if (Consume(rest, known) && (rest.empty() || rest.find_first_of(".[") == 0)) {
        length = std::max(length, known.size());
      }
    }
  }
  return length == 0 ? name : name.substr(0, length);
}

void Arguments::GivePart(const Parameter& parameter, std::string_view path,
                         std::string_view input) {
  if (!parameter.layout) throw UsageError("only a buffer or a value can be given in parts");
  const Layout& layout = *parameter.layout;
  const size_t max_size = device_.info().limits.allocation_size;
  const Layout::Part part = layout.Find(path);
  const Contents values = ParseContents(input, part.layout, folder_, max_size);
  if (!part.layout.is_runtime_sized() && values.bytes.size() != part.layout.MinimumSize()) {
    throw UsageError(Concat("its type has ", part.layout.MinimumSize(), " bytes, but it has ",
                            values.bytes.size()));
  }
  const size_t end = part.offset + values.bytes.size();
  if (end > max_size) throw UsageError("it ends past the device's limit for a buffer");

  Given earlier;
  if (const auto found = given_.find(&parameter); found != given_.end()) {
    const auto overlaps = [&](const auto& other) {
      return other.first < end && part.offset < other.second;
    };
    if (found->second.parts.empty() || std::ranges::any_of(found->second.parts, overlaps)) {
      throw UsageError("it is given twice");
    }
    earlier = found->second;
  }
  Contents contents = earlier.initial.value_or(Contents{layout});
  // A runtime-sized array grows by whole elements until it holds the part.
  size_t size = layout.MinimumSize();
  if (layout.is_runtime_sized() && end > size)
    size += RoundUp(end - size, layout.SizeWithElements(2) - size);
  contents.bytes.resize(std::max({size, end, contents.bytes.size()}));
  std::ranges::copy(values.bytes, std::span(contents.bytes).subspan(part.offset).begin());

  if (const auto* range = std::get_if<runtime::BufferRange>(&earlier.argument)) {
    std::erase_if(buffers_, [&](const auto& buffer) { return buffer.get() == range->buffer; });
  }
  Given given = Upload(parameter, std::move(contents));
  given.parts = std::move(earlier.parts);
  given.parts.emplace_back(part.offset, end);
  given_.insert_or_assign(&parameter, std::move(given));
}

void Arguments::Give(std::string_view name, const Contents& earlier, runtime::Buffer* buffer) {
  Add(name, [&](const Parameter& parameter) -> Given {
    Contents contents = Reinterpret(earlier, parameter);
    if (buffer == nullptr) return Upload(parameter, std::move(contents));
    return {runtime::BufferRange{buffer, 0, earlier.bytes.size()}, std::move(contents)};
  });
}

void Arguments::GiveBytes(std::string_view name, std::string_view input, const std::string& bytes) {
  Add(name, [&](const Parameter& parameter) {
    const size_t max_size = device_.info().limits.allocation_size;
    if (parameter.layout)
      return Upload(parameter, ContentsOfFile(bytes, *parameter.layout, max_size));
    if (!parameter.is_texture()) throw UsageError("it takes no bytes");
    Contents texture = ParseTexture(input, parameter.texture, folder_, max_size);
    if (texture.bytes.size() != bytes.size()) {
      throw UsageError(Concat("it needs ", texture.bytes.size(), " bytes, but has ", bytes.size()));
    }
    std::ranges::copy(std::as_bytes(std::span(bytes)), texture.bytes.begin());
    return Upload(parameter, std::move(texture));
  });
}

void Arguments::GiveJoined(std::string_view name, std::string_view input,
                           std::span<const Contents> parts) {
  Add(name, [&](const Parameter& parameter) {
    if (!parameter.is_texture()) throw UsageError("it is not a texture");
    Contents texture =
        ParseTexture(input, parameter.texture, folder_, device_.info().limits.allocation_size);
    JoinTextures(parts, parameter.texture, texture);
    return Upload(parameter, std::move(texture));
  });
}

Arguments::Given Arguments::Parse(const Parameter& parameter, std::string_view input) {
  const size_t max_size = device_.info().limits.allocation_size;
  if ((parameter.kind == Kind::kWorkgroupMemory) != Consume(input, "local:")) {
    throw UsageError("a local pointer takes local:BYTES, and nothing else does");
  }
  if (parameter.kind == Kind::kWorkgroupMemory) return ParseWorkgroupMemory(input);
  if (parameter.kind == Kind::kSampler) return {ParseSampler(input, parameter.comparison)};
  if (parameter.kind == Kind::kValue && input.starts_with("sampler:")) {
    return Parse(parameter,
                 std::to_string(ToOpenClFlags(ParseSampler(input, /*comparison=*/false))));
  }
  if (parameter.is_texture()) {
    return Upload(parameter, ParseTexture(input, parameter.texture, folder_, max_size));
  }
  if (input == "null") {
    if (parameter.is_buffer() && parameter.nullable) return {runtime::BufferRange{}};
    throw UsageError("only a pointer to global or constant memory can be null");
  }
  if (Consume(input, "same:")) {
    if (!ParameterNamed(input).is_buffer() || !HasContents(input)) {
      throw UsageError(Concat('\'', input, "' must be a buffer that was given before it"));
    }
    Given& shared = given_.at(&ParameterNamed(input));
    shared.parts.clear();  // A further part would move it to another buffer, so none is allowed.
    return {shared.argument, Reinterpret(*shared.initial, parameter)};
  }
  return Upload(parameter, ParseContents(input, *parameter.layout, folder_, max_size));
}

Arguments::Given Arguments::ParseWorkgroupMemory(std::string_view size) const {
  const size_t bytes = ParseCount(size);
  if (bytes == 0) throw UsageError("local memory cannot be empty");
  return {runtime::WorkgroupMemory{bytes}};
}

Arguments::Given Arguments::Upload(const Parameter& parameter, Contents contents) {
  const size_t size = contents.bytes.size();
  if (parameter.kind == Kind::kValue) {
    if (size == contents.layout.MinimumSize()) return {contents.bytes, contents};
    throw UsageError(
        Concat("its type has ", contents.layout.MinimumSize(), " bytes, but it has ", size));
  }
  if (contents.texture) {
    runtime::Texture& texture = *textures_.emplace_back(device_.CreateTexture(*contents.texture));
    texture.Write(contents.bytes);
    return {&texture, std::move(contents)};
  }
  runtime::Buffer& buffer = *buffers_.emplace_back(device_.CreateBuffer(size));
  buffer.Write(0, contents.bytes);
  return {runtime::BufferRange{&buffer, 0, size}, std::move(contents)};
}

const runtime::Argument* Arguments::Find(std::string_view name) const {
  const auto found = given_.find(&ParameterNamed(name));
  return found == given_.end() ? nullptr : &found->second.argument;
}

bool Arguments::HasContents(std::string_view name) const {
  const auto found = given_.find(&ParameterNamed(name));
  return found != given_.end() && found->second.initial;
}

Contents Arguments::ReadPart(std::string_view whole, std::string_view path) const {
  const Contents contents = Read(whole);
  auto [layout, offset] = contents.layout.Find(path);
  if (offset + layout.MinimumSize() > contents.bytes.size()) {
    throw UsageError(Concat('\'', whole, path, "' is past the end of '", whole, '\''));
  }
  auto bytes = std::span(contents.bytes).subspan(offset);
  if (!layout.is_runtime_sized()) bytes = bytes.first(layout.MinimumSize());
  return {std::move(layout), runtime::Bytes(bytes.begin(), bytes.end())};
}

Contents Arguments::Read(std::string_view name) const {
  if (const std::string_view whole = WholeName(name); whole != name)
    return ReadPart(whole, name.substr(whole.size()));
  if (!HasContents(name)) throw UsageError(Concat('\'', name, "' was given no contents to read"));
  const Given& given = given_.at(&ParameterNamed(name));
  Contents contents = *given.initial;
  if (const auto* range = std::get_if<runtime::BufferRange>(&given.argument)) {
    range->buffer->Read(0, contents.bytes);
  } else if (const auto* texture = std::get_if<runtime::Texture*>(&given.argument)) {
    (*texture)->Read(contents.bytes);
  }
  return contents;
}

void Arguments::Restore() const {
  for (const auto& [parameter, given] : given_) {
    if (!given.initial) continue;
    if (const auto* range = std::get_if<runtime::BufferRange>(&given.argument)) {
      range->buffer->Write(0, given.initial->bytes);
    } else if (const auto* texture = std::get_if<runtime::Texture*>(&given.argument)) {
      (*texture)->Write(given.initial->bytes);
    }
  }
}

}  // namespace refract::host
