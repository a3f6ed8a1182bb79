#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/layout.h"
#include "host/textures.h"
#include "refract/compiler.h"

namespace refract::host {

// Something that a user can give an input to: a resource, a vertex shader's input, or a texture to
// draw in.
struct Parameter {
  std::string name;
  std::string alias;  // "GROUP:BINDING" or "location:N".
  Resource::Kind kind = Resource::Kind::kStorageBuffer;
  bool nullable = false;
  bool comparison = false;
  std::optional<Layout> layout;  // Of a buffer or a value.
  TextureUse texture;

  bool is_buffer() const {
    return kind == Resource::Kind::kStorageBuffer || kind == Resource::Kind::kUniformBuffer;
  }
  bool is_texture() const {
    return kind == Resource::Kind::kTexture || kind == Resource::Kind::kStorageTexture;
  }
};

std::string VertexInputName(uint32_t location);
std::string ColorFrameName(uint32_t location);
inline constexpr std::string_view kDepthFrameName = "frame:depth";

// Takes results of one entry point each. Those that are used come before those that are only
// declared, and what two stages share is listed once.
std::vector<Parameter> ListParameters(std::span<const Result> stages);

}  // namespace refract::host
