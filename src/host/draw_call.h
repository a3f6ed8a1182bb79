// What the user says of a draw, in the syntax of docs/drawing.md. Text that is wrong throws a
// UsageError. drawing.h checks the rest, once the shaders and the arguments are known.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "host/source_file.h"
#include "host/vertex_buffers.h"
#include "runtime/draw_state.h"

namespace refract::host {

struct ShaderName {
  // Takes "ENTRY", "FILE:ENTRY" or "FILE". A relative FILE is looked for in `folder`.
  static ShaderName Parse(std::string_view text, const std::string& folder);

  std::string path;  // If this is empty, the shader is in the file that is being run.
  std::string entry_point;
};

struct DrawCall {
  // With an empty `fragment`, the draw has no fragment stage.
  static DrawCall Of(std::string_view vertex, std::string_view fragment, const std::string& folder);

  // Takes one KEY=VALUE of a `draw` directive.
  void Set(std::string_view key, std::string_view value);
  // Each of these takes the text of the directive that it is named after.
  void SetDepth(std::string_view text);
  void SetStencil(std::string_view text);
  void SetBlend(std::string_view text);
  void AddAttributes(std::string_view text);
  // Takes a whole directive of those four, or the keys of `draw`.
  void Apply(std::string_view text);

  ShaderName vertex;
  std::optional<ShaderName> fragment;
  // The file that has the fragment stage, if that names none and is not the vertex stage's. It must
  // outlive the draw.
  const SourceFile* fragment_file = nullptr;

  std::optional<uint32_t> vertices;  // By default, this is all of the indices, or else 3.
  uint32_t instances = 1;
  uint32_t first_vertex = 0;
  uint32_t first_instance = 0;
  int32_t base_vertex = 0;
  std::vector<AttributeBuffer> buffers;
  runtime::DrawState state;

  // These record what the user has set, since the frames must suit it.
  bool sets_depth = false;
  bool sets_stencil = false;
  bool sets_equation = false;
  std::set<uint32_t> blended_frames;
};

}  // namespace refract::host
