#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/draw_call.h"
#include "host/layout.h"
#include "host/textures.h"
#include "refract/compiler.h"

namespace refract::host {

// Anything that a user can supply a value for: a resource, a buffer of vertices or indices, or a
// render target (called a frame).
struct Parameter {
  std::string name;
  std::string alias;  // "GROUP:BINDING" or "location:N".
  Resource::Kind kind = Resource::Kind::kStorageBuffer;
  bool nullable = false;
  bool comparison = false;
  std::optional<Layout> layout;  // Set for a buffer or a value.
  TextureUse texture;

  bool is_buffer() const {
    return kind == Resource::Kind::kStorageBuffer || kind == Resource::Kind::kUniformBuffer;
  }
  bool is_texture() const {
    return kind == Resource::Kind::kTexture || kind == Resource::Kind::kStorageTexture;
  }
};

std::string ColorFrameName(uint32_t location);
inline constexpr std::string_view kDepthFrameName = "frame:depth";
inline constexpr std::string_view kNarrowIndicesName = "indices:uint16";
inline constexpr std::string_view kWideIndicesName = "indices:uint32";

// Lists the parameters of the stages, each of which was compiled for a single entry point. Used
// parameters come before those that are only declared, and a parameter that two stages share is
// listed once. `draw` is null for a compute launch.
std::vector<Parameter> ListParameters(std::span<const Result> stages, const DrawCall* draw);

}  // namespace refract::host
