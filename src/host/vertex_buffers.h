// Says which buffer feeds each input of a vertex stage, and how its values lie there. What is wrong
// throws a UsageError.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/layout.h"
#include "refract/reflection.h"
#include "runtime/draw_state.h"

namespace refract::host {

// An `attributes` directive, as the user wrote it.
struct AttributeBuffer {
  struct Attribute {
    std::string input;   // An input's name, or a location.
    std::string format;  // If this is empty, the values have the input's own type.
    std::optional<uint32_t> offset;
  };

  std::string name;
  std::optional<uint32_t> stride;
  bool per_instance = false;
  std::vector<Attribute> attributes;
};

// Takes "NAME = [STRIDE,] [instance,] INPUT[:FORMAT[:OFFSET]], ...".
AttributeBuffer ParseAttributeBuffer(std::string_view text);

// One buffer that the user must give.
struct VertexFeed {
  std::string name;
  std::string alias;
  Layout layout;
  // Those of its attributes that the stage reads. Of their `values`, only the offsets are set.
  std::vector<runtime::VertexInput> inputs;
};

// Returns a feed for each of `buffers`, and then one for each input that they leave out. The
// reflection has a single entry point.
std::vector<VertexFeed> ListVertexFeeds(const Reflection& vertex,
                                        std::span<const AttributeBuffer> buffers);

}  // namespace refract::host
