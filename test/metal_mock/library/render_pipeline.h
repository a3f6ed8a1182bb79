#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <vector>

#include "metal_mock/library/functions.h"
#include "metal_mock/library/mock.h"

namespace metal_mock {

inline constexpr size_t kColorAttachments = 8;

// One of Metal's arrays of descriptors, which makes each element when it is first asked for.
template <typename ArrayApi, typename Element, size_t Count>
struct DescriptorArray : Object {
  using Api = ArrayApi;

  static void DefineSubscript() {
    Define("objectAtIndexedSubscript:", [](DescriptorArray& self, UInteger index) {
      Require(index < Count, "the index must be below ", Count);
      return self.elements.try_emplace(index, std::make_shared<Element>()).first->second;
    });
  }

  std::map<UInteger, Shared<Element>> elements;
};

struct RenderPipelineState : Object {
  using Api = mtl::RenderPipelineState;
  struct Input {
    runtime::VertexInput format;  // Each draw fills in `values`.
    UInteger buffer_index;
  };

  Shared<Function> vertex, fragment;  // The second may be null.
  std::vector<Input> inputs;
  std::array<mtl::PixelFormat, kColorAttachments> colors{};
  mtl::PixelFormat depth{}, stencil{};
  UInteger samples = 1;
  std::vector<runtime::ColorState> blending = std::vector<runtime::ColorState>(kColorAttachments);
};

void DefineRenderPipeline();

}  // namespace metal_mock
